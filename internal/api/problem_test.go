package api_test

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/hotel"
	"github.com/stayparity/stayparity/internal/monitor"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

type wireReply struct {
	status int
	header http.Header
	body   []byte
}

// exchange writes a request byte for byte, and reads the first reply that is not 100 Continue.
func exchange(t *testing.T, serverURL string, request string, afterContinue ...string) wireReply {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(serverURL, "http://"))
	servertest.Must(t, err)
	defer conn.Close()
	for replies := bufio.NewReader(conn); ; request = strings.Join(afterContinue, "") {
		_, err = io.WriteString(conn, request)
		servertest.Must(t, err)
		response, err := http.ReadResponse(replies, nil)
		servertest.Must(t, err)
		body, err := io.ReadAll(response.Body)
		servertest.Must(t, errors.Join(err, response.Body.Close()))
		if response.StatusCode != http.StatusContinue {
			return wireReply{response.StatusCode, response.Header, body}
		}
	}
}

func head(h *servertest.Hotel, call string, headers ...string) string {
	method, path, _ := strings.Cut(call, " ")
	return fmt.Sprintf("%s %s%s HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\n%s\r\n\r\n", method, api.Prefix, path, h.Token, strings.Join(headers, "\r\n"))
}

func contentLength(length int) string { return "Content-Length: " + strconv.Itoa(length) }

func (r wireReply) problem(t *testing.T) (p api.Problem) {
	t.Helper()
	servertest.Must(t, json.Unmarshal(r.body, &p))
	if r.header.Get("Content-Type") != "application/problem+json" || p.Status != r.status || p.Title != http.StatusText(r.status) || len(r.body) > 2000 {
		t.Errorf("not a problem: %d %v %.300s", r.status, r.header, r.body)
	}
	return p
}

func refusalsNameTheirCause(t *testing.T, h *servertest.Hotel) {
	rule, check := "PUT "+h.Path+"/alert-rule", "POST "+h.Path+"/checks"
	for _, c := range []struct {
		status           int
		call, body, want string
	}{
		{400, "POST /hotels", ``, "request body is required"},
		{400, "POST /hotels", `{"name": `, "not valid JSON at byte"},
		{400, "POST /hotels", "{\"name\": \"\xff\"}", "not valid JSON at byte"},
		{400, check, `name,price`, "not valid JSON at byte"},
		{400, check, `{"readings": []} {}`, "not valid JSON at byte"},
		{404, "GET /nothing", ``, "no such call"},
		{404, "GET /hotels/%00", ``, "no such hotel"},
		{422, "POST /hotels", `{"currency": "EUR", "timezone": "UTC"}`, "name: is required"},
		{422, "POST /hotels", `{"name": 1, "currency": "EUR", "timezone": "UTC"}`, "name: expected string"},
		{422, "POST /hotels", `{"name": "A\u0000", "currency": "EUR", "timezone": "UTC"}`, "name: must be one line"},
		{422, "POST /hotels", `{"name": "` + strings.Repeat("a", 9000) + `", "currency": "EUR", "timezone": "UTC"}`, "name: expected length <= 200"},
		{422, "POST /hotels", `{"name": "A", "currency": "Kč", "timezone": "UTC"}`, `currency: "Kč" is not`},
		{422, rule, `{"enabled": true, "webhookURL": "https://hooks.example/"}`, "webhookURL: is not a known field"},
		{422, rule, `{"enabled": true, "` + strings.Repeat("a", 9000) + `": 1}`, strings.Repeat("a", 200) + ": is not a known field"},
		{422, rule, `{"enabled": true, "webhookUrl": "https://a.internal/"}`, "webhookUrl: must name a public host"},
		{422, rule, `{"enabled": true, "sellers": ["booking", "?"]}`, `sellers[1]: "?" is not`},
		{422, rule, `{"enabled": true, "sellers": ["direct"]}`, "sellers: may name only sellers"},
		{422, rule, `{"enabled": true, "payloadVersion": 2}`, "payloadVersion: "},
		{422, rule, `{"enabled": true, "minDeltaEurMinor": -1}`, "minDeltaEurMinor: "},
		{422, rule, `{"enabled": true, "maxEventsPerMinute": -1}`, "maxEventsPerMinute: "},
		{422, "PUT " + h.Path + "/rooms", `{"roomTypes": [{"name": "A"}]}`, "roomTypes[0].rank: is required"},
		{422, "PUT /exchange-rates/2027-02-30", `{"rates": {}}`, `date: "2027-02-30" is not a date`},
		{422, "PUT /exchange-rates/2027-02-01", `{"rates": {"CZK": "0"}}`, "rates.CZK: "},
		{422, "GET /hotels?limit=1001", ``, "limit: "},
		{422, "GET /hotels?cursor=x", ``, "cursor: "},
		{422, "GET " + h.Path + "/findings?staus=open", ``, "staus: "},
		{422, "GET " + h.Path + "/findings?status=open'--", ``, "status: "},
		{422, "GET " + h.Path + "/findings?ota=%00%ff", ``, "ota: "},
		{422, check, `{"readings": null}`, "readings: must be a list"},
		{422, check, `{"readings": [{"occupancy": "2"}]}`, "readings[0].occupancy: must be a whole number"},
	} {
		p := exchange(t, h.Server.URL, head(h, c.call, contentLength(len(c.body)))+c.body).problem(t)
		field, _, _ := strings.Cut(c.want, ": ")
		if p.Status != c.status || !strings.HasPrefix(p.Detail, c.want) || c.status == 422 && (len(p.Errors) != 1 || p.Errors[0].Location != field) {
			t.Errorf("%s %.80s: got %+v, want %d %q", c.call, c.body, p, c.status, c.want)
		}
	}
	servertest.Equal(t, "the URL after all refusals", ruleOf(h.Account, h).WebhookURL, h.Rule.WebhookURL)
}

func checkOf(t *testing.T, h *servertest.Hotel, readings []parity.Reading) string {
	t.Helper()
	for i := range readings {
		readings[i].ReadAt = cmp.Or(readings[i].ReadAt, h.Server.Now())
	}
	text, err := json.Marshal(parity.Check{Readings: readings})
	servertest.Must(t, err)
	return string(text)
}

func badReadingRefusesTheWholeCheck(t *testing.T, h *servertest.Hotel) {
	for field, spoil := range map[string]func(*parity.Reading){
		"readAt":    func(r *parity.Reading) { r.ReadAt = h.Server.Now().Add(6 * time.Minute) },
		"link":      func(r *parity.Reading) { r.Link = "javascript:alert(1)" },
		"roomLabel": func(r *parity.Reading) { r.RoomLabel = strings.Repeat("a", 9000) },
	} {
		readings := append(h.Pair("booking", 30, 20000, 18000), h.Pair("booking", 31, 20000, 18000)...)
		spoil(&readings[3])
		body := checkOf(t, h, readings)
		p := exchange(t, h.Server.URL, head(h, "POST "+h.Path+"/checks", contentLength(len(body)))+body).problem(t)
		servertest.Equal(t, "location", p.Errors[0].Location, "readings[3]."+field)
	}
	servertest.Equal(t, "the newest reading stored", servertest.Call[hotel.Hotel](h.Account, "GET", h.Path, nil).ReadAt, 0)
}

func bodiesPastTheLimit(t *testing.T, h *servertest.Hotel) {
	unread := exchange(t, h.Server.URL, head(h, "POST "+h.Path+"/checks", contentLength(64<<20+1), "Expect: 100-continue")).problem(t)
	servertest.Equal(t, "a check", unread, api.Problem{Title: "Request Entity Too Large", Status: 413, Detail: "the request is larger than the limit of 64 MiB"})
	long := exchange(t, h.Server.URL, head(h, "POST /hotels", contentLength(4<<20+1))+strings.Repeat(" ", 4<<20+1)).problem(t)
	servertest.Equal(t, "any other body", long.Status, 413)
	wantStatus(t, h.Account, 413, "PUT", h.Path+"/taxes", `{"rules": [`+strings.Repeat("0,", 200_001)+`0]}`)
	servertest.Equal(t, "the reply to a large body", string(h.OK("PUT", h.Path+"/taxes", strings.Repeat(" ", 1<<20)+`{"rules":[]}`)), `{"rules":[]}`)
}

// hurried is a listener on whose connections a second lasts a millisecond.
type hurried struct{ net.Listener }

type hurriedConn struct{ net.Conn }

func (l hurried) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return hurriedConn{conn}, err
}

func (c hurriedConn) SetReadDeadline(at time.Time) error {
	if at.After(time.Now()) {
		at = time.Now().Add(time.Until(at) / 1000)
	}
	return c.Conn.SetReadDeadline(at)
}

func slowBodiesTimeOut(t *testing.T, h *servertest.Hotel) {
	s, mux := h.Server, http.NewServeMux()
	routes := api.New(mux, s.Accounts, s.Memory, "test", s.Log)
	routes.Hotels(s.Hotels, s.Monitor)
	routes.Checks(s.Monitor)
	front := httptest.NewUnstartedServer(mux)
	front.Listener = hurried{front.Listener}
	front.Start()
	defer front.Close()
	for _, path := range []string{"/hotels", h.Path + "/checks"} {
		servertest.Equal(t, path, exchange(t, front.URL, head(h, "POST "+path, contentLength(100))+`{"readings": [`).problem(t).Status, 408)
	}
}

func chunkedAndAnnouncedBodies(t *testing.T, h *servertest.Hotel) {
	for path, body := range map[string]string{
		"/hotels": `{"name": "A", "currency": "EUR", "timezone": "UTC"}`, h.Path + "/checks": checkOf(t, h, h.Pair("booking", 30, 20000, 18000)),
	} {
		start := head(h, "POST "+path, "Transfer-Encoding: chunked", "Expect: 100-continue", "Content-Type: application/x-www-form-urlencoded")
		if reply := exchange(t, h.Server.URL, start, fmt.Sprintf("5\r\n%s\r\n%x\r\n%s\r\n0\r\n\r\n", body[:5], len(body)-5, body[5:])); reply.status/100 != 2 {
			t.Errorf("%s: %d %s", path, reply.status, reply.body)
		}
	}
	servertest.Equal(t, "findings", len(h.Findings()), 1)
}

func hostileTextStaysText(t *testing.T, first *servertest.Hotel) {
	const text = `<script>alert("x")</script> '); DROP TABLE hotels; -- $1 %s \u0000 🏨`
	h := first.NewHotel(text)
	readings := h.Pair("booking", 30, 20000, 18000)
	readings[0].RoomLabel, readings[1].RoomLabel = text+"\x00\r\n", text+"\x00\r\n"
	h.Check(readings...)
	var event alert.OpenedV3
	servertest.Must(t, json.Unmarshal(h.Requests(1)[0].Body, &event))
	path := "/findings/" + event.DisparityID.String() + "/dismiss"
	wantStatus(t, h.Account, http.StatusUnprocessableEntity, "POST", path, api.CloseNote{Reason: "\x00"})
	wantStatus(t, h.Account, http.StatusUnprocessableEntity, "POST", path, api.CloseNote{Reason: strings.Repeat("a", 2001)})
	reason := servertest.Call[api.Finding](h.Account, "POST", path, api.CloseNote{Reason: text}).Reason
	servertest.Equal(t, "text", []string{event.Hotel.Name, event.Evidence.Latest.Seller.RoomLabel, reason}, []string{text, text + "\x00\r\n", text})
}

// The limit is kept before any database is asked, so one will do.
func TestTheLargestCheck(t *testing.T) {
	t.Parallel()
	h := servertest.Start(t, storetest.SQLite(t)).NewAccount().NewHotel("Hotel Aurora")
	tooMany := `{"readings": [` + strings.Repeat(`{},`, 100_000) + `{}]}`
	if status, reply := h.Do("POST", h.Path+"/checks", tooMany); status != 413 || !bytes.Contains(reply, []byte("100,000")) {
		t.Errorf("100,001 readings: %d %s", status, reply)
	}
	var readings []string
	for _, night := range servertest.Nights(100) {
		pair := strings.TrimSuffix(strings.TrimPrefix(checkOf(t, h, h.Pair("booking", night, 20000, 18000)), `{"readings":[`), `]}`)
		readings = append(readings, slices.Repeat([]string{pair}, 500)...)
	}
	result := servertest.Call[monitor.Result](h.Account, "POST", h.Path+"/checks", `{"readings": [`+strings.Join(readings, ",")+`]}`)
	servertest.Equal(t, "100,000 readings", result, monitor.Result{NewReads: 200, Opened: 100, Events: 100})
}
