// Package ident makes the ids of everything stored. They are made from the clock rather than by the
// database, so that a restored backup never hands a receiver an id that it has already seen.
package ident

import (
	"encoding/base32"
	"encoding/binary"
	"sync"
	"time"
)

// ID grows with time: newest first is largest first. Zero means none.
type ID int64

// Crockford's alphabet keeps the text in the same order as the number.
var spelling = base32.NewEncoding("0123456789abcdefghjkmnpqrstvwxyz").WithPadding(base32.NoPadding)

// Parse reads an id. Text that is none gives zero, which no row has, so it is simply not found.
func Parse(text string) ID {
	raw, err := spelling.DecodeString(text)
	if err != nil || len(raw) != 8 || spelling.EncodeToString(raw) != text {
		return 0
	}
	return ID(binary.BigEndian.Uint64(raw))
}

func (id ID) String() string {
	return spelling.EncodeToString(binary.BigEndian.AppendUint64(nil, uint64(id)))
}

// MarshalText writes 13 lower-case letters and digits.
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText is Parse.
func (id *ID) UnmarshalText(text []byte) error {
	*id = Parse(string(text))
	return nil
}

// An id is milliseconds since 2026, a counter within the millisecond, and the number of its process.
const (
	epochMillis = 1767225600000
	counterBits = 9
	processBits = 13
)

// Source hands out ids that no source with another number does.
type Source struct {
	process int64
	mu      sync.Mutex
	last    int64 // the milliseconds and the counter of the newest id
}

// NewSource takes the number that the database gave this process.
func NewSource(process int64) *Source { return &Source{process: process % (1 << processBits)} }

// New is an id larger than any that this source made before.
func (s *Source) New() ID {
	s.mu.Lock()
	defer s.mu.Unlock()

	// If the clock has not moved on, or was set back, the counter goes on from the last id.
	now := (time.Now().UnixMilli() - epochMillis) << counterBits
	s.last = max(s.last+1, now)
	return ID(s.last<<processBits | s.process)
}
