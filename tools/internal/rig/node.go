package rig

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
)

// Node is one run of the server.
type Node struct {
	URL     string
	Process *os.Process

	ended chan struct{}
	exit  error
	mu    sync.Mutex
	log   strings.Builder
}

// Serve starts a server on a free port and returns once it listens. It is killed when ctx ends.
func (i Installation) Serve(ctx context.Context, flags ...string) (*Node, error) {
	command := i.command(ctx, append([]string{"serve", "--listen", "127.0.0.1:0", "--offline", "--log-format", "json"}, flags...)...)
	log, err := command.StderrPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	n, listening := &Node{Process: command.Process, ended: make(chan struct{})}, make(chan string, 1)
	go func() {
		for lines := bufio.NewScanner(log); lines.Scan(); {
			n.mu.Lock()
			n.log.WriteString(lines.Text() + "\n")
			n.mu.Unlock()
			var entry struct {
				Listen string `json:"listen"`
			}
			if json.Unmarshal(lines.Bytes(), &entry) == nil && entry.Listen != "" {
				listening <- entry.Listen
			}
		}
		n.exit = command.Wait()
		close(n.ended)
	}()
	select {
	case address := <-listening:
		n.URL = "http://" + address
		return n, nil
	case <-n.ended:
		return nil, fmt.Errorf("the server did not start: %w: %s", n.exit, n.Log())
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

// Log is what the server has logged so far.
func (n *Node) Log() string {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.log.String()
}
