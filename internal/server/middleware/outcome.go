// Package middleware is what every request passes before its route: who sent it, how slowly, and how it ended.
package middleware

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"
)

// Reporter is told how a request ended.
type Reporter func(r *http.Request, status int, took time.Duration)

// ReportOutcome reports each request when it ends, and turns a handler's panic into a logged error.
func ReportOutcome(next http.Handler, log *slog.Logger, report Reporter) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply := &statusRecorder{ResponseWriter: w}
		start := time.Now()

		defer func() {
			cause := recover()
			if cause == nil {
				report(r, cmp.Or(reply.status, http.StatusOK), time.Since(start))
				return
			}

			report(r, http.StatusInternalServerError, time.Since(start))
			if cause != http.ErrAbortHandler { //nolint:errorlint // net/http compares it so too
				log.Error("a request panicked", "route", r.Pattern, "panic", fmt.Sprint(cause),
					"stack", string(debug.Stack()))
			}
			if reply.status != 0 {
				panic(http.ErrAbortHandler) // drops the connection, so that half a reply does not pass for a whole one
			}
			http.Error(w, "something went wrong on the server; its log says what", http.StatusInternalServerError)
		}()

		next.ServeHTTP(reply, r)
	})
}

// statusRecorder remembers a reply's status, which is zero until anything has been written.
type statusRecorder struct {
	http.ResponseWriter
	status int
}

func (w *statusRecorder) WriteHeader(status int) {
	w.status = cmp.Or(w.status, status)
	w.ResponseWriter.WriteHeader(status)
}

func (w *statusRecorder) Write(part []byte) (int, error) {
	w.status = cmp.Or(w.status, http.StatusOK)
	return w.ResponseWriter.Write(part)
}

// Unwrap is for http.ResponseController.
func (w *statusRecorder) Unwrap() http.ResponseWriter { return w.ResponseWriter }
