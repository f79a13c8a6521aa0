// Package front is what every request passes before its route: who sent it, how slowly, and how it ended.
package front

import (
	"cmp"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"time"
)

// Watch tells done how each request ended, and turns a handler's panic into a logged error.
func Watch(next http.Handler, log *slog.Logger, done func(r *http.Request, status int, took time.Duration)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		reply, start := &watchedReply{ResponseWriter: w}, time.Now()
		defer func() {
			cause := recover()
			if cause == nil {
				done(r, cmp.Or(reply.status, http.StatusOK), time.Since(start))
				return
			}
			done(r, http.StatusInternalServerError, time.Since(start))
			if cause != http.ErrAbortHandler { //nolint:errorlint // net/http compares it so too
				log.Error("a request panicked", "route", r.Pattern, "panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
			}
			if reply.status != 0 {
				panic(http.ErrAbortHandler) // half a reply must not pass for a whole one
			}
			http.Error(w, "something went wrong on the server; its log says what", http.StatusInternalServerError)
		}()
		next.ServeHTTP(reply, r)
	})
}

type watchedReply struct {
	http.ResponseWriter
	status int
}

func (w *watchedReply) WriteHeader(status int) {
	w.status = cmp.Or(w.status, status)
	w.ResponseWriter.WriteHeader(status)
}

func (w *watchedReply) Write(part []byte) (int, error) {
	w.status = cmp.Or(w.status, http.StatusOK)
	return w.ResponseWriter.Write(part)
}

func (w *watchedReply) Unwrap() http.ResponseWriter { return w.ResponseWriter }
