package fault

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"syscall"
)

// ErrDiskFull is the refusal of a request for which there is no room.
var ErrDiskFull = &Error{Kind: DiskFull, Message: "the server's disk is full, so nothing of this request was stored"}

// Public is what the sender of a request may learn of an error. The server's own failures are logged.
func Public(ctx context.Context, log *slog.Logger, err error) *Error {
	public := inUsersWords(err)

	// Once the sender has hung up, a failure is no news.
	if public.Kind >= http.StatusInternalServerError && ctx.Err() == nil {
		log.ErrorContext(ctx, "a request failed", "error", err)
	}
	return public
}

func inUsersWords(err error) *Error {
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		message := fmt.Sprintf("the request is larger than the limit of %d MiB", tooLarge.Limit>>20)
		return &Error{Kind: TooLarge, Message: message}
	}
	if f, ok := errors.AsType[*Error](err); ok {
		return f
	}

	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return &Error{Kind: TooSlow, Message: "the request took too long to arrive"}
	case errors.Is(err, syscall.ENOSPC): // of a temporary file
		return ErrDiskFull
	default:
		return &Error{
			Kind:    http.StatusInternalServerError,
			Message: "something went wrong on the server; its log says what",
		}
	}
}

// FromBody words the failure to receive a request's body. Other errors pass through.
func FromBody(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return New(Malformed, "the body did not arrive whole")
	}
	return err
}
