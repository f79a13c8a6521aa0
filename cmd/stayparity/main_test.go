package main

import (
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/alert"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/server"
	"github.com/stayparity/stayparity/internal/server/servertest"
	"github.com/stayparity/stayparity/internal/server/servertest/printed"
	"github.com/stayparity/stayparity/internal/store"
	"github.com/stayparity/stayparity/internal/store/secret"
	"github.com/stayparity/stayparity/internal/store/storetest"
)

// asProgram makes the test binary the program itself, so that it can be given variables and signals.
const asProgram = "RUN_AS_STAYPARITY"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
		return
	}
	storetest.Main(m)
}

type process struct {
	*exec.Cmd
	stdout, stderr printed.Text
}

func startProgram(t *testing.T, variables []string, arguments ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.CommandContext(t.Context(), os.Args[0], arguments...)}
	p.Env = append([]string{asProgram + "=1", "GORACE=atexit_sleep_ms=0"}, variables...)
	p.Dir, p.Stdout, p.Stderr = t.TempDir(), &p.stdout, &p.stderr
	servertest.Must(t, p.Start())

	t.Cleanup(func() {
		_ = p.Wait() // the end of the test has killed it
		if t.Failed() {
			t.Log(p.stderr.String())
		}
	})
	return p
}

// url waits until the program says where it listens.
func (p *process) url(t *testing.T) (url string) {
	t.Helper()
	servertest.Eventually(t, "the program listens", func() bool {
		url = regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(p.stderr.String())
		return url != ""
	})
	return url
}

// firstAccount creates an account as an operator does, and calls a server that runs as a process of its own.
func firstAccount(t *testing.T, variables []string, url string, receiver *servertest.Receiver) *servertest.Account {
	t.Helper()
	create := startProgram(t, variables,
		"account", "create", "--name", "Linden", "--admin-email", "admin@hotel.example")
	servertest.Must(t, create.Wait())

	var created account.Created
	servertest.Must(t, json.Unmarshal([]byte(create.stdout.String()), &created))

	remote := &servertest.Server{
		Server:   &server.Server{Config: server.Config{Now: chrono.Now}},
		T:        t,
		URL:      url,
		Clock:    new(servertest.Clock),
		Receiver: receiver,
	}
	return &servertest.Account{Server: remote, Token: created.APIToken}
}

func TestAKilledServerSendsAgainWhatWasInFlight(t *testing.T) {
	storetest.Each(t, func(t *testing.T, at store.Location) {
		receiver := servertest.NewReceiver(t)
		variables := []string{
			"STAYPARITY_DATA=" + at.Folder,
			"STAYPARITY_DATABASE_URL=" + at.URL,
			"STAYPARITY_SECRET_KEY=" + secret.NewKey(),
			"STAYPARITY_LISTEN=127.0.0.1:0",
			"STAYPARITY_OFFLINE=true",
			"STAYPARITY_WEBHOOK_ALLOW=https://receiver.lan," + receiver.URL,
		}
		first := startProgram(t, variables, "serve")

		a := firstAccount(t, variables, first.url(t), receiver)
		a.OK("POST", "/signing-key", nil)
		h := a.NewHotel("Hotel Linden")

		receiver.Hang(h.Hook, http.StatusOK)
		h.Undercut(18000, 30)
		h.Requests(1)
		servertest.Must(t, first.Process.Kill())

		// The process has its own clock, so the lease is aged instead.
		_, err := storetest.Open(t, at).Exec(t.Context(), store.Unscoped,
			`UPDATE deliveries SET started_at = started_at - 25000`)
		servertest.Must(t, err)

		receiver.Answer(h.Hook, servertest.Status(http.StatusOK))
		second := startProgram(t, variables, "serve")
		a.Server.URL = second.url(t)

		delivery := h.Settled()[0]
		servertest.Equal(t, "status", delivery.Status, alert.Delivered)
		servertest.Equal(t, "the repeat's id", h.Requests(2)[1].Header.Get("webhook-id"), delivery.ID.String())

		servertest.Must(t, second.Process.Signal(syscall.SIGTERM))
		servertest.Must(t, second.Wait())
	})
}

func TestListenPrintsOnlyWhatVerifies(t *testing.T) {
	t.Parallel()
	key := "whsec_" + secret.NewKey()
	signer, err := standardwebhooks.NewWebhook(key)
	servertest.Must(t, err)

	const event = `{"event":"webhook.test"}`
	now := time.Now()
	signature, err := signer.Sign("1", now, []byte(event))
	servertest.Must(t, err)

	listen := startProgram(t, []string{"STAYPARITY_WEBHOOK_SECRET=" + key}, "listen", "--address", "127.0.0.1:0")
	for body, want := range map[string]int{event: http.StatusNoContent, `{}`: http.StatusUnauthorized} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, listen.url(t), strings.NewReader(body))
		servertest.Must(t, err)
		request.Header = http.Header{
			"webhook-id":        {"1"},
			"webhook-timestamp": {strconv.FormatInt(now.Unix(), 10)},
			"webhook-signature": {signature},
		}

		response, err := http.DefaultClient.Do(request)
		servertest.Must(t, err)
		response.Body.Close()
		servertest.Equal(t, body, response.StatusCode, want)
	}

	servertest.Must(t, listen.Process.Signal(os.Interrupt))
	servertest.Must(t, listen.Wait())
	servertest.Equal(t, "printed", listen.stdout.String(), event+"\n")
}

func TestCommandsSayWhatIsWrong(t *testing.T) {
	t.Parallel()
	mistakes := []struct{ command, says string }{
		{command: "account create --name Linden", says: "--admin-email"},
		{command: "account create --name Linden --admin-email nobody", says: "is not an e-mail address"},
		{command: "listen --key whsec_?", says: "the whole signing key"},
		{
			command: "serve --offline --listen 127.0.0.1:0 --webhook-allow http://127.0.0.1:9000/hook",
			says:    "is not an origin",
		},
	}

	for _, mistake := range mistakes {
		p := startProgram(t, nil, strings.Fields(mistake.command)...)
		if err := p.Wait(); err == nil || !strings.Contains(p.stderr.String(), mistake.says) {
			t.Errorf("%s: %v, %s", mistake.command, err, p.stderr.String())
		}
	}
}

func TestWithNoCommandTheProgramListsThemAll(t *testing.T) {
	p := startProgram(t, nil)
	servertest.Must(t, p.Wait())

	if help := p.stdout.String(); !strings.Contains(help, "move-to-postgres") {
		t.Errorf("it printed %q", help)
	}
}
