package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"

	"github.com/stayparity/stayparity/internal/store/localpg"
	"github.com/stayparity/stayparity/tools/internal/rig"
)

type database string

const (
	sqlite   database = "sqlite"
	postgres database = "postgres"
)

const nodesOnPostgres = 2

// cluster is one node on SQLite, or several on a PostgreSQL with its default settings, fsync among them.
type cluster struct {
	rig.Installation
	postgres *localpg.Server
	receiver string
	token    string
	nodes    []atomic.Pointer[rig.Node]
	started  []*rig.Node
}

func startCluster(ctx context.Context, binary string, on database, receiver string) (*cluster, error) {
	c := &cluster{
		Installation: rig.Installation{Binary: binary},
		receiver:     receiver,
		nodes:        make([]atomic.Pointer[rig.Node], 1),
	}
	if err := c.setUp(ctx, on); err != nil {
		c.remove()
		return nil, err
	}
	return c, nil
}

func (c *cluster) setUp(ctx context.Context, on database) (err error) {
	if c.Data.Folder, err = os.MkdirTemp("", "stayparity-soak-data-"); err != nil {
		return err
	}

	if on == postgres {
		if c.postgres, err = localpg.Start(); err != nil {
			return err
		}
		c.Data.URL = c.postgres.URL("postgres")
		c.nodes = make([]atomic.Pointer[rig.Node], nodesOnPostgres)
	}

	for place := range c.nodes {
		if err := c.start(ctx, place); err != nil {
			return err
		}
	}
	c.token, err = c.NewAccount(ctx, "admin@hotel.example")
	return err
}

func (c *cluster) start(ctx context.Context, place int) error {
	node, err := c.Serve(ctx, "--webhook-allow", c.receiver)
	if err != nil {
		return err
	}

	c.nodes[place].Store(node)
	c.started = append(c.started, node)
	return nil
}

func (c *cluster) killAndRestart(ctx context.Context, place int) error {
	node := c.nodes[place].Load()
	node.Kill()
	if exit := node.Wait(); exit == nil || !strings.Contains(exit.Error(), "killed") {
		return errors.Join(fmt.Errorf("a node had ended by itself:\n%s", node.Log.String()), exit)
	}
	return c.start(ctx, place)
}

func (c *cluster) crashPostgres() error { return errors.Join(c.postgres.Crash(), c.postgres.Resume()) }

// client calls one of the nodes, which may be dead just now.
func (c *cluster) client(choice int) rig.Client {
	return rig.Client{URL: c.nodes[choice%len(c.nodes)].Load().URL, Token: c.token}
}

func (c *cluster) logs() string {
	var all strings.Builder
	for _, node := range c.started {
		all.WriteString(node.Log.String())
	}
	return all.String()
}

func (c *cluster) remove() {
	for _, node := range c.started {
		node.Kill()
	}
	if c.postgres != nil {
		c.postgres.Remove()
	}
	_ = os.RemoveAll(c.Data.Folder)
}
