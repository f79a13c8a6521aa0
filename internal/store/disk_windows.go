package store

import (
	"fmt"

	"golang.org/x/sys/windows"
)

// FreeBytes is how much this process may still write to the disk that a folder is on.
func FreeBytes(folder string) (uint64, error) {
	path, err := windows.UTF16PtrFromString(folder)
	if err != nil {
		return 0, fmt.Errorf("naming the folder: %w", err)
	}

	var free uint64
	if err := windows.GetDiskFreeSpaceEx(path, &free, nil, nil); err != nil {
		return 0, fmt.Errorf("measuring the free disk space: %w", err)
	}
	return free, nil
}
