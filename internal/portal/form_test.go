package portal_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/iotest"

	"github.com/stayparity/stayparity/internal/server/servertest"
)

func TestForms(t *testing.T) {
	servertest.Run(t,
		aFormPastTheLimitIsRefusedUnread,
	)
}

func aFormPastTheLimitIsRefusedUnread(t *testing.T, h *servertest.Hotel) {
	request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, h.Path+"/import", iotest.ErrReader(errors.New("the body was read")))
	request.ContentLength = 1 << 30
	request.Header.Set("Content-Type", "multipart/form-data; boundary=x")
	request.AddCookie(sessionOf(t, h.Server, h.Actor.User))
	answer := httptest.NewRecorder()
	h.Server.Portal.ServeHTTP(answer, request)
	reply{status: answer.Code, body: answer.Body.String()}.want(t, http.StatusRequestEntityTooLarge, "larger than the limit of 128 MiB")
}
