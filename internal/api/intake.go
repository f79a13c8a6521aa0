package api

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"

	"golang.org/x/sync/semaphore"

	"github.com/stayparity/stayparity/internal/base/fair"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
)

const (
	bodiesAtATime = 4 // of one account; the rest wait unread

	// The largest body that counts as small. Working on a check takes some twenty times its size, and
	// validating other JSON up to a hundred.
	smallCheck = 1 << 20
	smallJSON  = 128 << 10

	// The room in each lane, in small bodies.
	smallRoom = 2 * bodiesAtATime // so that one account never fills it
	largeRoom = 16                // a still larger body runs alone
)

// intake bounds the memory that a route's bodies take on a node. A body takes its share only once it has
// arrived, so a slow sender holds up nobody, and a small one never waits for a large one.
type intake struct {
	smallBody         int64
	turns, largeTurns *fair.Gate
	small, large      *semaphore.Weighted
}

func newIntake(smallBody int64) *intake {
	return &intake{smallBody, fair.NewGate(bodiesAtATime), fair.NewGate(2), semaphore.NewWeighted(smallRoom * smallBody), semaphore.NewWeighted(largeRoom * smallBody)}
}

// take opens a body in the account's turn, and hands it to work once there is room.
func (in *intake) take(ctx context.Context, account ident.ID, open func() (io.Reader, error), work func(io.Reader) error) error {
	leave, err := in.turns.Enter(ctx, account)
	if err != nil {
		return err
	}
	defer leave()
	body, err := open()
	if err != nil {
		return err
	}
	start, err := io.ReadAll(io.LimitReader(body, in.smallBody+1))
	if err != nil {
		return cutShort(err)
	}
	if int64(len(start)) <= in.smallBody {
		return within(ctx, in.small, int64(len(start)), func() error { return work(bytes.NewBuffer(start)) })
	}
	return in.takeLarge(ctx, account, io.MultiReader(bytes.NewReader(start), body), work)
}

func (in *intake) takeLarge(ctx context.Context, account ident.ID, body io.Reader, work func(io.Reader) error) error {
	spool, err := os.CreateTemp("", "stayparity-body-")
	if err != nil {
		return err
	}
	_ = os.Remove(spool.Name()) // where the system allows it, so that a crash leaves nothing behind
	defer os.Remove(spool.Name())
	defer spool.Close()
	size, err := io.Copy(spool, body)
	if err != nil {
		return cutShort(err)
	}
	leave, err := in.largeTurns.Enter(ctx, account)
	if err != nil {
		return err
	}
	defer leave()
	return within(ctx, in.large, min(size, largeRoom*in.smallBody), func() error { return work(io.NewSectionReader(spool, 0, size)) })
}

func within(ctx context.Context, room *semaphore.Weighted, size int64, work func() error) error {
	if err := room.Acquire(ctx, size); err != nil {
		return err
	}
	defer room.Release(size)
	return work()
}

func cutShort(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fault.New(fault.Malformed, "the body did not arrive whole")
	}
	return err
}
