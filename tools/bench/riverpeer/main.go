// Riverpeer is the best case for a webhook sender on River and PostgreSQL, for the benchmark to run beside StayParity.
// Each POST queues ready-made events in one COPY, and 256 workers sign and send them. It detects nothing, and keeps
// no log of attempts. It prints its address once it is ready.
package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const workers = 256

type peer struct {
	DatabaseURL string `required:""`
	Receiver    string `required:"" help:"The origin to send to. A request's path is added to it."`
	Key         string `required:"" help:"The signing key."`
	Events      int    `required:"" help:"How many each request queues."`
	BodyBytes   int    `required:""`
}

type event struct{ URL, Body string }

func (event) Kind() string { return "event" }

func main() {
	command := kong.Parse(&peer{})
	command.FatalIfErrorf(command.Run())
}

func (p *peer) Run() error {
	queue, err := p.startQueue(context.Background())
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	fmt.Println("http://" + listener.Addr().String())

	body := strings.Repeat("x", p.BodyBytes)
	return http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // the check, which only has to arrive

		jobs := make([]river.InsertManyParams, p.Events)
		for i := range jobs {
			jobs[i].Args = event{URL: p.Receiver + r.URL.Path, Body: body}
		}
		if _, err := queue.InsertManyFast(r.Context(), jobs); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
		}
	}))
}

func (p *peer) startQueue(ctx context.Context) (*river.Client[pgx.Tx], error) {
	pool, err := pgxpool.New(ctx, p.DatabaseURL+"&pool_max_conns=8")
	if err != nil {
		return nil, err
	}
	driver := riverpgxv5.New(pool)

	migrator, err := rivermigrate.New(driver, nil)
	if err != nil {
		return nil, err
	}
	if _, err := migrator.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return nil, err
	}

	signer, err := standardwebhooks.NewWebhook(p.Key)
	if err != nil {
		return nil, err
	}
	config := &river.Config{
		Workers:           river.NewWorkers(),
		Queues:            map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}},
		FetchCooldown:     time.Millisecond,
		FetchPollInterval: 20 * time.Millisecond,
	}
	river.AddWorker(config.Workers, &sender{
		signer: signer,
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: workers}, Timeout: 10 * time.Second},
	})

	queue, err := river.NewClient(driver, config)
	if err != nil {
		return nil, err
	}
	return queue, queue.Start(ctx)
}

type sender struct {
	river.WorkerDefaults[event]
	signer *standardwebhooks.Webhook
	client *http.Client
}

func (s *sender) Work(ctx context.Context, job *river.Job[event]) error {
	id, now := strconv.FormatInt(job.ID, 10), time.Now()
	signature, err := s.signer.Sign(id, now, []byte(job.Args.Body))
	if err != nil {
		return err
	}

	request, err := http.NewRequestWithContext(ctx, http.MethodPost, job.Args.URL, strings.NewReader(job.Args.Body))
	if err != nil {
		return err
	}
	request.Header.Set("webhook-id", id)
	request.Header.Set("webhook-timestamp", strconv.FormatInt(now.Unix(), 10))
	request.Header.Set("webhook-signature", signature)

	response, err := s.client.Do(request)
	if err != nil {
		return err
	}
	return response.Body.Close()
}
