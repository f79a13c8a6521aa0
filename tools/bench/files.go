package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/money"
)

var sheetSizes = []int{100_000, 1_000_000}

// writeSheet writes one offer a row, 50 rows a night, with an undercut on every fourth night.
func (b *bench) writeSheet(rows int) (path string) {
	path = filepath.Join(b.folder, fmt.Sprintf("rates-%d.csv", rows))
	file := must(os.Create(path))
	out := bufio.NewWriter(file)
	fmt.Fprintln(out, "Date,Guests,Channel,Room,Board,Cancellation,Price,Currency")
	const guestCounts = 10
	for guests := 1; guests <= guestCounts; guests++ {
		for _, r := range b.readings(shop{nights: rows / 50 / guestCounts, sellers: 9, rooms: 5, undercutEvery: 4, at: chrono.Now()}) {
			fmt.Fprintf(out, "%s,%d,%s,%s,Breakfast,Free,%s,EUR\n", r.Date, guests, r.Channel, r.RoomLabel, money.EUR.Decimal(r.Price))
		}
	}
	check(out.Flush())
	check(file.Close())
	return path
}

func (b *bench) compare() {
	for _, rows := range sheetSizes {
		command := exec.Command(b.binary, "compare", b.writeSheet(rows), "--format", "json")
		var peak int
		took := timed(func() {
			out := must(command.StdoutPipe())
			check(command.Start())
			// It cannot end while its findings fill the pipe, and has reached its peak once it prints them.
			must(out.Read(make([]byte, 1)))
			peak = memory(command.Process, "VmHWM")
			must(io.Copy(io.Discard, out))
			check(command.Wait())
		})
		report(fmt.Sprintf("a CSV of %d rows", rows), "%.2f s, %d MiB", took.Seconds(), peak)
	}
}

// sheets imports a CSV through the API, exports it in both formats, and imports the workbook into another hotel.
func (b *bench) sheets() {
	for _, rows := range sheetSizes {
		r := newReceiver(0)
		s := b.start(r)
		first, second, csv := s.addHotel(1, ""), s.addHotel(2, ""), must(os.ReadFile(b.writeSheet(rows)))
		var workbook []byte
		for _, step := range []struct {
			what string
			work func()
		}{
			{"import CSV", func() { s.call("POST", first+"/imports", csv) }},
			{"export CSV", func() { s.call("GET", first+"/readings/export?format=csv", nil) }},
			{"export XLSX", func() { workbook = s.call("GET", first+"/readings/export?format=xlsx", nil) }},
			{"import XLSX", func() { s.call("POST", second+"/imports", workbook) }},
		} {
			report(fmt.Sprintf("%s, %d rows", step.what, rows), "%.2f s", timed(step.work).Seconds())
		}
		report("  the server's memory at the peak", "%d MiB", memory(s.Process, "VmHWM"))
		s.stop()
		r.close()
	}
}

// background runs the Go benchmarks of the work that no request starts.
func (b *bench) background() {
	command := exec.Command("go", "test", "-run=^$", "-bench=SendDue|Planning", "./internal/digest", "./internal/schedule/plan")
	command.Stdout, command.Stderr = os.Stdout, os.Stderr
	check(command.Run())
}
