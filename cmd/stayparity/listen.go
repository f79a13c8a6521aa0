package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/stayparity/stayparity/internal/alert"
)

type listenCommand struct {
	Key     string `required:"" env:"STAYPARITY_WEBHOOK_SECRET,STAYPARITY_KEY" help:"The signing key: whsec_…"`
	Address string `help:"The address to listen on." default:"127.0.0.1:9000"`
}

// Run prints each verified event on a line of its own; everything else goes to standard error.
func (c *listenCommand) Run(ctx context.Context, out io.Writer) error {
	var printing sync.Mutex
	handler, err := alert.VerifyingReceiver(strings.TrimSpace(c.Key), func(body []byte, refusal error) {
		printing.Lock()
		defer printing.Unlock()

		if refusal != nil {
			fmt.Fprintln(os.Stderr, "Refused a request:", refusal)
			return
		}
		fmt.Fprintf(out, "%s\n", body)
	})
	if err != nil || !strings.HasPrefix(strings.TrimSpace(c.Key), "whsec_") {
		return errors.New("--key must be the whole signing key, starting with whsec_")
	}

	listener, err := net.Listen("tcp", c.Address)
	if err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "Listening on http://%s. Start the server with --webhook-allow http://%[1]s to send here.\n",
		listener.Addr())

	receiver := &http.Server{Handler: handler, ReadTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { receiver.Close() })
	if err := receiver.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
