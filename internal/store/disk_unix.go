//go:build unix

package store

import (
	"fmt"

	"golang.org/x/sys/unix"
)

// FreeBytes is how much this process may still write to the disk that a folder is on.
func FreeBytes(folder string) (uint64, error) {
	var disk unix.Statfs_t
	if err := unix.Statfs(folder, &disk); err != nil {
		return 0, fmt.Errorf("measuring the free disk space: %w", err)
	}
	return disk.Bavail * uint64(disk.Bsize), nil
}
