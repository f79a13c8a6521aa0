package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

var sheetRows = []int{10_000, 100_000, 1_000_000}

// mostRowsOfWorkbook keeps an exported workbook within the limit on cells.
const mostRowsOfWorkbook = 20_000

// writeSheet writes one offer a row, 50 rows a stay, with an undercut on every fourth night.
func (b *bench) writeSheet(rows int) (path string) {
	const partySizes = 10
	path = filepath.Join(b.folder, fmt.Sprintf("rates-of-%d-rows.csv", rows))
	file := must(os.Create(path))
	defer file.Close()

	out := bufio.NewWriter(file)
	fmt.Fprintln(out, "Date,Guests,Channel,Room,Board,Cancellation,Price,Currency")
	for guests := 1; guests <= partySizes; guests++ {
		part := shape{nights: rows / 50 / partySizes, sellers: 9, rooms: 5, undercutEvery: 4, at: chrono.Now()}
		for _, r := range b.drawReadings(part) {
			fmt.Fprintf(out, "%s,%d,%s,%s,Breakfast,Free,%s,EUR\n",
				r.Date, guests, r.Channel, r.RoomLabel, money.EUR.Decimal(r.Price))
		}
	}
	check(out.Flush())
	return path
}

func (b *bench) compare() {
	for _, rows := range sheetRows[1:] { // the findings of the smallest would not fill the pipe
		command := exec.Command(b.binary, "compare", b.writeSheet(rows), "--format", "json")
		command.Stderr = os.Stderr
		out := must(command.StdoutPipe())

		start := time.Now()
		check(command.Start())
		// It has reached its peak once it prints, and cannot end while its findings fill the pipe.
		must(out.Read(make([]byte, 1)))
		peak := memoryMiB(command.Process, "VmHWM")
		must(io.Copy(io.Discard, out))
		check(command.Wait())

		report(fmt.Sprintf("a CSV of %d rows", rows), "%.2f s, %d MiB", time.Since(start).Seconds(), peak)
	}
}

func (b *bench) sheets() {
	for _, rows := range sheetRows {
		b.importAndExport(rows)
	}
}

// importAndExport imports a CSV through the API, exports it in both formats, undoes the import,
// and imports the workbook.
func (b *bench) importAndExport(rows int) {
	r := newReceiver(0)
	defer r.close()
	s := b.start(r)
	defer s.stop()

	hotel := s.addHotel(1, "")
	csv := must(os.ReadFile(b.writeSheet(rows)))
	step := func(what, method, path string, body []byte) (reply []byte) {
		took := timed(func() { reply = s.call(method, path, body) })
		report(fmt.Sprintf("%s, %d rows", what, rows), "%.2f s", took.Seconds())
		return reply
	}

	imported := step("import CSV", "POST", hotel+"/imports", csv)
	step("export CSV", "GET", hotel+"/readings/export?format=csv", nil)
	workbook := step("export XLSX", "GET", hotel+"/readings/export?format=xlsx", nil)
	step("undo the import", "POST", "/imports/"+idOf(imported)+"/undo", nil)
	if rows <= mostRowsOfWorkbook {
		step("import XLSX", "POST", hotel+"/imports", workbook)
	}

	report("  the server's memory at the peak", "%d MiB", memoryMiB(s.Process, "VmHWM"))
}
