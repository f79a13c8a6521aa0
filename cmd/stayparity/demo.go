package main

import (
	"context"
	"io"

	"github.com/stayparity/stayparity/internal/demo"
)

// demoCommand reads no variable, so that a real server's settings never reach it.
type demoCommand struct {
	Listen string `help:"A loopback address to listen on. By default 127.0.0.1:8080, or any free port if that is taken." placeholder:"ADDRESS" env:"-"`
}

func (c *demoCommand) Run(ctx context.Context, out io.Writer) error {
	listener, err := demo.Listen(c.Listen)
	if err != nil {
		return err
	}
	defer listener.Close()
	return demo.Run(ctx, listener, buildVersion(), out)
}
