package export

import (
	"bufio"
	"io"
	"strings"
)

type csvTable struct{ out *bufio.Writer }

// NewPlainCSV starts a CSV for a program or a pipe: it has no byte-order mark.
func NewPlainCSV(out io.Writer, headings ...string) (Table, error) {
	t := csvTable{bufio.NewWriterSize(out, 64<<10)}
	return t, t.Row(headingCells(headings)...)
}

func (t csvTable) Row(cells ...Cell) error {
	line := t.out.AvailableBuffer()
	for i, c := range cells {
		if i > 0 {
			line = append(line, ',')
		}
		text := c.text
		if c.isText() && needsGuard(text) {
			text = "'" + text
		}
		// Some programs split at semicolons and tabs too, which could start a cell with what follows.
		if c.isText() && strings.ContainsAny(text, ",;\t\"\r\n") {
			text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
		}
		line = append(line, text...)
	}
	_, err := t.out.Write(append(line, '\n'))
	return err
}

func (t csvTable) Close() error { return t.out.Flush() }

// needsGuard reports text that a spreadsheet program would run, or that looks guarded already.
func needsGuard(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, " "), "=+-@\t\r\n'＝＋－＠") == 0
}

// Unguard takes off the apostrophe that keeps a CSV cell from being a formula.
func Unguard(text string) string {
	if rest, found := strings.CutPrefix(text, "'"); found && needsGuard(rest) {
		return rest
	}
	return text
}
