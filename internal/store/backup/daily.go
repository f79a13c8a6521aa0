package backup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/store"
)

// Daily makes a backup each day, and deletes the oldest. Its files' names are all that it remembers.
type Daily struct {
	DataFolder         string
	Folder             string
	Keep               int
	KeyFromEnvironment bool
	Now                chrono.Clock

	running sync.Mutex
}

// Files that the operator puts in the folder under other names are left alone.
const (
	dailyPrefix  = "daily-"
	dailyPattern = dailyPrefix + "????-??-??.zip"
)

// MakeIfDue makes today's backup, unless it is there.
func (d *Daily) MakeIfDue(ctx context.Context) error {
	d.running.Lock()
	defer d.running.Unlock()

	file := filepath.Join(d.Folder, dailyPrefix+d.Now().Date(time.UTC).String()+".zip")
	if isMade, err := exists(file); isMade || err != nil {
		return err
	}

	if err := os.MkdirAll(d.Folder, 0o700); err != nil {
		return fmt.Errorf("making the backups' folder: %w", err)
	}
	// A server that was killed during a backup has left its scratch folder.
	if err := d.deleteAllButNewest(scratchPrefix+"*", 0); err != nil {
		return err
	}
	if err := d.requireRoom(); err != nil {
		return err
	}

	if _, err := Write(ctx, d.DataFolder, file, d.KeyFromEnvironment); err != nil {
		return fmt.Errorf("making the daily backup: %w", err)
	}
	return d.deleteAllButNewest(dailyPattern, d.Keep)
}

// requireRoom keeps a backup from filling the disk under the database.
func (d *Daily) requireRoom() error {
	database, err := os.Stat(filepath.Join(d.DataFolder, store.FileName))
	if err != nil {
		return fmt.Errorf("measuring the database: %w", err)
	}
	free, err := store.FreeBytes(d.Folder)
	if err != nil {
		return err
	}

	// A copy of the database and its ZIP file are there at the same time.
	if needed := 2 * uint64(database.Size()); free < needed {
		return fmt.Errorf("the daily backup needs %s free, and the disk has %s",
			humanize.IBytes(needed), humanize.IBytes(free))
	}
	return nil
}

func (d *Daily) deleteAllButNewest(pattern string, keep int) error {
	paths, err := d.find(pattern)
	if err != nil {
		return err
	}

	for _, path := range paths[:max(len(paths)-keep, 0)] {
		if err := os.RemoveAll(path); err != nil {
			return fmt.Errorf("deleting an old backup: %w", err)
		}
	}
	return nil
}

// Latest is when the newest backup was finished, or zero if there is none.
func (d *Daily) Latest() (chrono.Instant, error) {
	paths, err := d.find(dailyPattern)
	if err != nil || len(paths) == 0 {
		return 0, err
	}

	newest, err := os.Stat(paths[len(paths)-1])
	if err != nil {
		return 0, fmt.Errorf("looking at the newest backup: %w", err)
	}
	return chrono.InstantOf(newest.ModTime()), nil
}

// find lists the folder's entries that match a pattern, by name and so oldest first.
func (d *Daily) find(pattern string) ([]string, error) {
	entries, err := os.ReadDir(d.Folder)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("listing the backups: %w", err)
	}

	var paths []string
	for _, entry := range entries {
		if matches, _ := filepath.Match(pattern, entry.Name()); matches { // the patterns are constants
			paths = append(paths, filepath.Join(d.Folder, entry.Name()))
		}
	}
	return paths, nil
}
