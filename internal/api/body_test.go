package api_test

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

func TestBodiesAreTakenWithinTheirLimits(t *testing.T) {
	servertest.Run(t, aBodyPastItsLimitIsRefused, aSlowBodyTimesOut, aBodyMayComeInChunksOfAnyType)
}

func aBodyPastItsLimitIsRefused(t *testing.T, h *servertest.Hotel) {
	announced := head(h, "POST "+h.Path+"/checks", contentLength(64<<20+1), "Expect: 100-continue")
	servertest.Equal(t, "a check, unread", exchange(t, h.Server.URL, announced).problem(t), api.Problem{
		Title:  "Request Entity Too Large",
		Status: http.StatusRequestEntityTooLarge,
		Detail: "the request is larger than the limit of 64 MiB",
	})

	long := problemFor(t, h, "POST /hotels", strings.Repeat(" ", 4<<20+1))
	servertest.Equal(t, "any other body", long.Status, http.StatusRequestEntityTooLarge)

	manyValues := `{"rules": [` + strings.Repeat("0,", 200_001) + `0]}`
	h.WantStatus(http.StatusRequestEntityTooLarge, "PUT", h.Path+"/taxes", manyValues)

	reply := h.OK("PUT", h.Path+"/taxes", strings.Repeat(" ", 1<<20)+`{"rules":[]}`)
	servertest.Equal(t, "the reply to a large body", string(reply), `{"rules":[]}`)
}

// hurriedListener makes connections on which a second lasts a millisecond.
type hurriedListener struct{ net.Listener }

type hurriedConn struct{ net.Conn }

func (l hurriedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return hurriedConn{conn}, err
}

func (c hurriedConn) SetReadDeadline(at time.Time) error {
	if at.After(time.Now()) {
		at = time.Now().Add(time.Until(at) / 1000)
	}
	return c.Conn.SetReadDeadline(at)
}

func aSlowBodyTimesOut(t *testing.T, h *servertest.Hotel) {
	s, mux := h.Server, http.NewServeMux()
	routes := api.New(mux, s.Accounts, s.Memory, "test", s.Log)
	routes.Hotels(s.Hotels, s.Monitor)
	routes.Checks(s.Monitor)

	hurried := httptest.NewUnstartedServer(mux)
	hurried.Listener = hurriedListener{hurried.Listener}
	hurried.Start()
	defer hurried.Close()

	for _, path := range []string{"/hotels", h.Path + "/checks"} {
		unfinished := head(h, "POST "+path, contentLength(100)) + `{"readings": [`
		servertest.Equal(t, path, exchange(t, hurried.URL, unfinished).problem(t).Status, http.StatusRequestTimeout)
	}
}

func aBodyMayComeInChunksOfAnyType(t *testing.T, h *servertest.Hotel) {
	bodies := map[string]string{
		"/hotels":          `{"name": "A", "currency": "EUR", "timezone": "UTC"}`,
		h.Path + "/checks": checkOf(t, h, h.Pair("booking", 30, 20000, 18000)),
	}
	for path, body := range bodies {
		start := head(h, "POST "+path,
			"Transfer-Encoding: chunked", "Expect: 100-continue", "Content-Type: application/x-www-form-urlencoded")
		chunks := fmt.Sprintf("5\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n", body[:5], len(body)-5, body[5:])

		if reply := exchange(t, h.Server.URL, start, chunks); reply.status/100 != 2 {
			t.Errorf("%s: %d %s", path, reply.status, reply.body)
		}
	}
	servertest.Equal(t, "findings", len(h.Findings()), 1)
}

// The limit is kept before any database is asked, so one will do.
func TestACheckMayHaveAHundredThousandReadingsAndNoMore(t *testing.T) {
	t.Parallel()
	h := servertest.Start(t, storetest.SQLite(t)).NewAccount().NewHotel("Hotel Aurora")

	tooMany := `{"readings": [` + strings.Repeat(`{},`, 100_000) + `{}]}`
	status, reply := h.Do("POST", h.Path+"/checks", tooMany)
	if status != http.StatusRequestEntityTooLarge || !bytes.Contains(reply, []byte("100,000")) {
		t.Errorf("100,001 readings: %d %s", status, reply)
	}

	var pairs []string
	for _, night := range servertest.Nights(100) {
		check := checkOf(t, h, h.Pair("booking", night, 20000, 18000))
		pair := strings.TrimSuffix(strings.TrimPrefix(check, `{"readings":[`), `]}`)
		pairs = append(pairs, slices.Repeat([]string{pair}, 500)...)
	}
	result := servertest.Call[monitor.Result](h.Account, "POST", h.Path+"/checks",
		`{"readings": [`+strings.Join(pairs, ",")+`]}`)
	servertest.Equal(t, "100,000 readings", result, monitor.Result{NewReads: 200, Opened: 100, Events: 100})
}
