package client

import "github.com/gridtrace/gridtrace/internal/fault"

// A Reason is the stable name of a kind of error that the service raises. A
// newer server may send one that is not listed here.
type Reason string

// The reasons.
const (
	ReasonInvalidInput     = Reason(fault.InvalidInput)     // a field is wrong; the error's BadRequest names it
	ReasonUnknownField     = Reason(fault.UnknownField)     // the server is older than a field of the request
	ReasonMalformedRequest = Reason(fault.MalformedRequest) // the request's bytes cannot be decoded
	ReasonSizeLimit        = Reason(fault.SizeLimit)        // the request is over one of the server's limits
	ReasonComputeLimit     = Reason(fault.ComputeLimit)     // the call has used up its time for computing
	ReasonBusy             = Reason(fault.Busy)             // the server has no room now
	ReasonRateLimited      = Reason(fault.RateLimited)      // calls come faster than the server allows
	ReasonRequestStalled   = Reason(fault.RequestStalled)   // the request took too long to arrive
	ReasonReaderStalled    = Reason(fault.ReaderStalled)    // a trace went unread for too long
	ReasonShuttingDown     = Reason(fault.ShuttingDown)     // the server is stopping
	ReasonBadToken         = Reason(fault.BadToken)         // the bearer token is missing or wrong
	ReasonCancelled        = Reason(fault.Cancelled)        // the caller cancelled the call
	ReasonDeadlineExceeded = Reason(fault.DeadlineExceeded) // the caller's deadline has passed
	ReasonInternal         = Reason(fault.Internal)         // the server has a bug
)

// ReasonOf returns the reason of an error that the service raised, even if it
// has been wrapped. For nil and for any other error, such as a failure to
// connect, it returns "".
func ReasonOf(err error) Reason { return Reason(fault.ReasonOf(err)) }
