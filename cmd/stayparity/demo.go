package main

import (
	"context"
	"io"

	"github.com/stayparity/stayparity/internal/demo"
)

// demoCommand reads no variable, so that a real server's settings never reach it.
type demoCommand struct {
	Listen string `help:"A loopback address; by default port 8080, or a free one." placeholder:"ADDRESS" env:"-"`
}

func (c *demoCommand) Run(ctx context.Context, out io.Writer) error {
	listener, err := demo.Listen(c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()

	return demo.Run(ctx, listener, buildVersion(), out)
}
