package server

import (
	"context"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const requestIDKey = "x-request-id"

// requestID returns the first of a caller's ids that is plain, or else a new one.
func requestID(offered []string) string {
	const plain = "-._:0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
	for _, id := range offered {
		if id != "" && len(id) <= 64 && strings.Trim(id, plain) == "" {
			return id
		}
	}
	return strconv.FormatUint(rand.Uint64()|1<<63, 16) //nolint:gosec // an id is no secret
}

func levelOf(code codes.Code) slog.Level {
	switch code {
	case codes.OK, codes.Canceled, codes.InvalidArgument, codes.NotFound, codes.AlreadyExists, codes.Unauthenticated:
		return slog.LevelInfo
	case codes.Unknown, codes.Unimplemented, codes.Internal, codes.DataLoss:
		return slog.LevelError
	default:
		return slog.LevelWarn
	}
}

// logCall writes a call's one line. It never sees the request or its metadata.
func (g *guards) logCall(ctx context.Context, c *call, began time.Time, elapsed time.Duration, err error) {
	code := status.Code(err)
	if !g.log.Enabled(ctx, levelOf(code)) {
		return
	}
	attrs := append(make([]slog.Attr, 0, 11), slog.String("request_id", c.id), slog.Int("cells", c.Cells))
	if c.method.isTrace {
		attrs = append(attrs, slog.Int("events", c.Events))
	}
	attrs = append(attrs, slog.String("grpc.service", c.method.service), slog.String("grpc.method", c.method.name),
		slog.String("peer.address", c.address), slog.String("grpc.start_time", began.Format(time.RFC3339)))
	if deadline, has := ctx.Deadline(); has {
		attrs = append(attrs, slog.String("grpc.request.deadline", deadline.Format(time.RFC3339)))
	}
	attrs = append(attrs, slog.String("grpc.code", code.String()))
	if err != nil {
		attrs = append(attrs, slog.String("grpc.error", err.Error()))
	}
	// Going to the handler directly spares the logger's look at the call stack.
	record := slog.NewRecord(began.Add(elapsed), levelOf(code), "finished call", 0)
	record.AddAttrs(append(attrs, slog.Int64("grpc.time_us", elapsed.Microseconds()))...)
	_ = g.log.Handler().Handle(ctx, record) // there is nowhere to report a failure to log
}

// A rareWarning is one that anybody who can reach the port could cause at any
// rate. It is logged once in ten seconds at most, with the number of times since.
type rareWarning struct {
	log     *slog.Logger
	message string
	times   atomic.Int64
	limit   rate.Sometimes
}

func newRareWarning(log *slog.Logger, message string) *rareWarning {
	return &rareWarning{log: log, message: message, limit: rate.Sometimes{Interval: 10 * time.Second}}
}

func (w *rareWarning) warn(args ...any) {
	w.times.Add(1)
	w.limit.Do(func() { w.log.Warn(w.message, append(args, "times", w.times.Swap(0))...) })
}

// Write warns of a line from a [log.Logger].
func (w *rareWarning) Write(line []byte) (int, error) {
	w.warn("error", strings.TrimSpace(string(line)))
	return len(line), nil
}
