package rig

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/go-json-experiment/json"

	"github.com/stayparity/stayparity/internal/server/servertest/printed"
)

// Node is one run of the server.
type Node struct {
	URL     string
	Process *os.Process
	Printed printed.Text // standard output
	Log     printed.Text

	ended chan struct{}
	exit  error
}

// Serve starts a server on a free port and returns once it listens. It is killed when ctx ends.
func (i Installation) Serve(ctx context.Context, flags ...string) (*Node, error) {
	args := []string{"serve", "--listen", "127.0.0.1:0", "--offline", "--log-format", "json"}
	command := i.command(ctx, append(args, flags...)...)

	n := &Node{ended: make(chan struct{})}
	command.Stdout = &n.Printed
	log, err := command.StderrPipe()
	if err != nil {
		return nil, fmt.Errorf("opening the server's log: %w", err)
	}
	if err := command.Start(); err != nil {
		return nil, fmt.Errorf("starting the server: %w", err)
	}
	n.Process = command.Process

	listening := make(chan string, 1)
	go func() {
		n.readLog(log, listening)
		n.exit = command.Wait()
		close(n.ended)
	}()

	select {
	case address := <-listening:
		n.URL = "http://" + address
		return n, nil
	case <-n.ended:
		return nil, fmt.Errorf("the server did not start: %w: %s", n.exit, &n.Log)
	}
}

// readLog keeps the log to its end, and passes on the address that the server says it listens at.
func (n *Node) readLog(log io.Reader, listening chan<- string) {
	lines := bufio.NewScanner(io.TeeReader(log, &n.Log))
	for lines.Scan() {
		var entry struct {
			Listen string `json:"listen"`
		}
		if json.Unmarshal(lines.Bytes(), &entry) == nil && entry.Listen != "" {
			listening <- entry.Listen
		}
	}
}

// Wait returns how the process ended.
func (n *Node) Wait() error {
	<-n.ended
	return n.exit
}

// Kill sends SIGKILL, and waits until the process is gone.
func (n *Node) Kill() {
	_ = n.Process.Kill() // it may have ended
	<-n.ended
}
