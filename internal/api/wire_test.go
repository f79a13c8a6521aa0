package api_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/api"
	"github.com/stayparity/stayparity/internal/server/servertest"
)

// wireReply is a reply as it came, for tests that write their requests by hand.
type wireReply struct {
	status int
	header http.Header
	body   []byte
}

// exchange writes a request byte for byte. If the server answers 100 Continue, it goes on with afterContinue.
func exchange(t *testing.T, serverURL string, request string, afterContinue ...string) wireReply {
	t.Helper()
	conn, err := net.Dial("tcp", strings.TrimPrefix(serverURL, "http://"))
	servertest.Must(t, err)
	defer conn.Close()

	replies := bufio.NewReader(conn)
	send := func(text string) wireReply {
		_, err := io.WriteString(conn, text)
		servertest.Must(t, err)

		response, err := http.ReadResponse(replies, nil)
		servertest.Must(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		servertest.Must(t, err)
		return wireReply{status: response.StatusCode, header: response.Header, body: body}
	}

	reply := send(request)
	if reply.status == http.StatusContinue {
		return send(strings.Join(afterContinue, ""))
	}
	return reply
}

// head is a request up to its body. The call is a method and a path below the API's prefix.
func head(h *servertest.Hotel, call string, headers ...string) string {
	method, path, _ := strings.Cut(call, " ")
	return fmt.Sprintf("%s %s%s HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer %s\r\n%s\r\n\r\n",
		method, api.Prefix, path, h.Token, strings.Join(headers, "\r\n"))
}

func contentLength(length int) string { return "Content-Length: " + strconv.Itoa(length) }

// problemFor makes a call that must be refused.
func problemFor(t *testing.T, h *servertest.Hotel, call, body string) api.Problem {
	t.Helper()
	return exchange(t, h.Server.URL, head(h, call, contentLength(len(body)))+body).problem(t)
}

func (r wireReply) problem(t *testing.T) (p api.Problem) {
	t.Helper()
	servertest.Must(t, json.Unmarshal(r.body, &p))

	wellFormed := r.header.Get("Content-Type") == "application/problem+json" &&
		p.Status == r.status &&
		p.Title == http.StatusText(r.status) &&
		len(r.body) <= 2000
	if !wellFormed {
		t.Errorf("not a problem: %d %v %.300s", r.status, r.header, r.body)
	}
	return p
}
