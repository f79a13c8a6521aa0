package sheet

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet/grid"
)

// A rank or a link changes nothing in an offer. But in a list of search results, it may be all that tells one
// hotel's row from the next one's.

// harmlessColumn is a column that was taken to say nothing of the offers, without the user saying so.
type harmlessColumn struct {
	unreadColumn
	heading string
}

func (t *table) harmlessColumns() []harmlessColumn {
	var columns []harmlessColumn
	for _, c := range t.block.Harmless() {
		columns = append(columns, harmlessColumn{unreadColumn: t.unreadColumnOf(c), heading: unreadHeading(c)})
	}
	return columns
}

// checksums stands for a row's cells in the harmless columns, which would take too much memory to keep.
type checksums string

func checksumsOf(row grid.Row, columns []harmlessColumn) checksums {
	var sums []byte
	for _, c := range columns {
		sums = binary.BigEndian.AppendUint32(sums, crc32.ChecksumIEEE([]byte(row.Text(c.index))))
	}
	return checksums(sums)
}

func (s checksums) of(column int) checksums { return s[column*crc32.Size:][:crc32.Size] }

// emptyCell is the checksum of no text.
const emptyCell checksums = "\x00\x00\x00\x00"

// harmlessCell is a value in one of those columns.
type harmlessCell struct {
	column *harmlessColumn
	value  checksums
}

// checkHarmless refuses a day's readings if only such a column tells apart two prices of one offer, and it holds
// several channels' prices together as a hotel's name would. A link or a rank of each offer's own does not.
func (f *packedFile) checkHarmless(entries []entry, readings []parity.Reading) error {
	shared := f.cellsOfSeveralChannels(entries)
	if len(shared) == 0 {
		return nil
	}

	firstOf := map[parity.Reading]int{}
	for i, reading := range readings {
		// One hotel may be sold out where the next has a price.
		offer := offerIn(reading)
		offer.Unread = reading.Unread
		offer.SoldOut = false
		offer.Currency = ""

		first, seen := firstOf[offer]
		if !seen {
			firstOf[offer] = i
			continue
		}
		if readings[first].Price == reading.Price {
			continue
		}

		ours, theirs := f.harmlessCells(entries[first]), f.harmlessCells(entries[i])
		for at := range min(len(ours), len(theirs)) {
			a, b := ours[at], theirs[at]
			if a.column == b.column && a.value != b.value && (shared[a] || shared[b]) {
				return a.column.refusal(reading)
			}
		}
	}
	return nil
}

func (f *packedFile) cellsOfSeveralChannels(entries []entry) map[harmlessCell]bool {
	shared := map[harmlessCell]bool{}
	channelOf := map[harmlessCell]parity.Channel{}

	for _, e := range entries {
		channel := f.kinds[e.kind].Channel
		for _, c := range f.harmlessCells(e) {
			if earlier, seen := channelOf[c]; seen && earlier != channel && c.value != emptyCell {
				shared[c] = true
			}
			channelOf[c] = channel
		}
	}
	return shared
}

func (f *packedFile) harmlessCells(e entry) []harmlessCell {
	if e.detail == 0 {
		return nil
	}

	columns := f.kinds[e.kind].harmless
	cells := make([]harmlessCell, len(columns))
	for i := range columns {
		cells[i] = harmlessCell{column: &columns[i], value: f.details[e.detail-1].harmless.of(i)}
	}
	return cells
}

func (c *harmlessColumn) refusal(r parity.Reading) error {
	message := fmt.Sprintf("the file is ambiguous: only the column %s tells apart two rows for %s on %s, "+
		"which may be different hotels'", quote(c.heading), r.Channel, r.Date)

	err := &Error{Sheet: c.sheet, Cell: c.cell, Message: message}
	return err.settledBy(OptionColumns, roleChoices(c.index)...)
}
