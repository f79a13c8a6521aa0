package admission

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// largestBodyInMemory is the most that waits in memory. A larger body waits on disk.
const largestBodyInMemory = 1 << 20

// WithBody receives a whole body, reserves growth times its size, and hands it to work.
// Nothing is reserved while the body arrives, so a slow sender holds up nobody.
func (m *Memory) WithBody(ctx context.Context, body io.Reader, growth int64, work func(io.Reader) error) error {
	start, err := io.ReadAll(io.LimitReader(body, largestBodyInMemory+1))
	if err != nil {
		return fault.FromBody(err)
	}

	size := int64(len(start))
	var whole io.Reader = bytes.NewBuffer(start)

	if size > largestBodyInMemory {
		file, err := os.CreateTemp("", "stayparity-body-")
		if err != nil {
			return fmt.Errorf("making room for a large body: %w", err)
		}
		// Where the system lets an open file be removed, a crash then leaves nothing behind.
		_ = os.Remove(file.Name())
		defer os.Remove(file.Name())
		defer file.Close()

		size, err = io.Copy(file, io.MultiReader(whole, body))
		if err != nil {
			return fault.FromBody(err)
		}
		whole = io.NewSectionReader(file, 0, size)
	}

	release, err := m.Reserve(ctx, size*growth)
	if err != nil {
		return err
	}
	defer release()

	return work(whole)
}
