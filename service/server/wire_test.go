package server

import (
	"context"
	"errors"
	"net"
	"os"
	"strings"
	"syscall"
	"testing"

	"google.golang.org/grpc/encoding"
	"google.golang.org/protobuf/proto"

	"github.com/gridtrace/gridtrace/internal/testkit/gridtest"
)

// changedWire has a Write method of another signature.
type changedWire struct{ wire }

func (changedWire) Write([]byte) {}

func TestTheWireIsTriedBeforeItIsTrusted(t *testing.T) {
	gridtest.Must(t, checkWire())
	for want, find := range map[string]func(context.Context) (wire, bool){
		"a method is missing":  func(context.Context) (wire, bool) { return nil, false },
		"a method has changed": func(ctx context.Context) (wire, bool) { w, ok := wireOf(ctx); return changedWire{w}, ok },
	} {
		if err := tryWire(find); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}

func TestCallsAreAnsweredWithOrWithoutTheWire(t *testing.T) {
	bothWays(t, nil, func(t *testing.T, f *fixture) {
		f.wantSmallCallsAnswered()
		_, err := f.client.SolveChain(t.Context(), largeChain)
		gridtest.Must(t, errors.Join(err, drain(f.client.Trace(t.Context(), floodTrace(300)))))
		if warned := strings.Contains(f.logs.String(), "this version of grpc-go"); warned == f.grpc.handlers.useWire {
			t.Errorf("warned is %v", warned)
		}
		eventually(t, "all is given back", f.idle)
	})
}

// oldCodec is what programs registered before grpc-go had a second kind of codec.
type oldCodec struct{}

func (oldCodec) Name() string                       { return "proto" }
func (oldCodec) Marshal(v any) ([]byte, error)      { return proto.Marshal(v.(proto.Message)) }
func (oldCodec) Unmarshal(data []byte, v any) error { return proto.Unmarshal(data, v.(proto.Message)) }

func TestAnImportersCodecDoesNoHarm(t *testing.T) {
	usual := encoding.GetCodecV2("proto")
	t.Cleanup(func() { encoding.RegisterCodecV2(usual) })
	encoding.RegisterCodec(oldCodec{})
	bothWays(t, nil, func(_ *testing.T, f *fixture) { f.wantSmallCallsAnswered() })
}

// A starvedListener has no descriptors for its first connections.
type starvedListener struct {
	net.Listener
	failures int
}

func (l *starvedListener) Accept() (net.Conn, error) {
	if l.failures > 0 {
		l.failures--
		return nil, &net.OpError{Op: "accept", Err: os.NewSyscallError("accept", syscall.EMFILE)}
	}
	return l.Listener.Accept()
}

func TestRunningOutOfDescriptorsIsLoggedOnce(t *testing.T) {
	f := start(t, nil, WithListener(&starvedListener{Listener: loopback(t), failures: 3}))
	f.wantSmallCallsAnswered()
	if got := strings.Count(f.logs.String(), "out of file descriptors"); got != 1 {
		t.Errorf("logged it %d times", got)
	}
}
