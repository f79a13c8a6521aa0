//go:build unix

package main

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
	"github.com/stayparity/stayparity/internal/store/storetest"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

func TestANodeThatCannotWorkSaysWhy(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s := newSite(t, at, secret.NewKey())
		s.node.Kill()
		rightKey := s.SecretKey
		for key, why := range map[string]string{
			secret.NewKey(): "wrong secret key",
			"":              "STAYPARITY_SECRET_KEY is not set",
			"short":         "32 bytes in base64",
		} {
			s.SecretKey = key
			s.refusesToServe(why)
		}

		s.SecretKey = rightKey
		_, err := storetest.Open(t, at).Insert(t.Context(),
			`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
		must(t, err)
		s.refusesToServe("run the newer StayParity")
		s.refuses("run the newer StayParity",
			"account", "create", "--name", "Other", "--admin-email", "other@hotel.example")
	})
}

func TestTheSetupLinkIsPrintedUntilThereIsAUser(t *testing.T) {
	s := newEmptySite(t, storetest.SQLite(t))
	s.start()
	var link []string
	servertest.Eventually(t, "the link is printed", func() bool {
		link = regexp.MustCompile(`(http://\S+/setup\?token=(\S+))\n`).FindStringSubmatch(s.node.Printed.String())
		return link != nil
	})
	page, err := http.Get(link[1])
	must(t, err)
	page.Body.Close()
	servertest.Eventually(t, "the request is logged", func() bool {
		return strings.Contains(s.node.Log.String(), `"route":"GET /setup`)
	})
	if page.StatusCode != http.StatusOK || strings.Contains(s.node.Log.String(), link[2]) {
		t.Errorf("the link gave %s, and the log is:\n%s", page.Status, &s.node.Log)
	}
	s.node.Kill()

	s.client.Token, err = s.NewAccount(t.Context(), "admin@hotel.example")
	must(t, err)
	s.start()
	_, err = s.client.NewKey(t.Context())
	must(t, err)
	s.node.Kill()
	if s.node.Printed.String() != "" {
		t.Errorf("with a user, the server printed %s", &s.node.Printed)
	}
}

func TestBadFlagsAreRefused(t *testing.T) {
	s := newEmptySite(t, storetest.SQLite(t))
	for _, flag := range []string{
		"--public-url=parity.hotel.example",
		"--public-url=https://hotel.example/parity",
		"--public-url=https://me:secret@hotel.example",
		"--public-url=https://hotel.example?a",
		"--public-url=ftp://hotel.example",
		"--public-url=https://",
		"--trusted-proxy=nginx",
		"--keep-days=-1",
		"--log-level=loud",
		"--metrics-listen=9090",
	} {
		name, _, _ := strings.Cut(flag, "=")
		s.refusesToServe(name, flag)
	}
}

func TestSIGTERMFinishesWorkInFlight(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		s := newSite(t, at, "")
		answer := make(chan struct{})
		s.receiver.Answer("/hook", func(_ http.ResponseWriter, r *http.Request) {
			select {
			case <-answer:
			case <-r.Context().Done():
			}
		})
		must(t, s.check())
		s.receiver.Wait("/hook", 1)

		// "100 Continue" shows that the check's handler is waiting for the body.
		body, err := json.Marshal(s.nextCheck())
		must(t, err)
		conn, err := net.Dial("tcp", strings.TrimPrefix(s.node.URL, "http://"))
		must(t, err)
		defer conn.Close()
		fmt.Fprintf(conn, "POST /api/v1%s/checks HTTP/1.1\r\nHost: here\r\nAuthorization: Bearer %s\r\n"+
			"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n", s.hotel, s.client.Token, len(body))
		replies := bufio.NewReader(conn)
		wantReply(t, replies, http.StatusContinue)

		must(t, s.node.Process.Signal(syscall.SIGTERM))
		servertest.Eventually(t, "the server is stopping", func() bool {
			return strings.Contains(s.node.Log.String(), "stopping")
		})
		_, err = conn.Write(body)
		must(t, err)
		wantReply(t, replies, http.StatusOK)
		close(answer)
		must(t, s.node.Wait())

		s.start()
		deliveries, err := rig.List[alert.Delivery](t.Context(), s.client, s.hotel+"/deliveries")
		must(t, err)
		if len(deliveries) != 2 || deliveries[1].Status != alert.Delivered || deliveries[1].Attempts != 1 {
			t.Errorf("after the restart, the deliveries are %+v", deliveries)
		}
		s.receiver.Wait("/hook", 2)
	})
}

func wantReply(t *testing.T, from *bufio.Reader, status int) {
	t.Helper()
	reply, err := http.ReadResponse(from, nil)
	must(t, err)
	defer reply.Body.Close()
	if reply.StatusCode != status {
		t.Fatalf("got %s, want %d", reply.Status, status)
	}
}
