package sheet_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/sheet"
)

func TestTextInACodePageFollowsTheOptionAndThenTheDefault(t *testing.T) {
	const text = "Date;Channel;Room;Price\r13.3.2027;Direct;Třílůžkový;4 850 Kč\r"
	content, err := charmap.Windows1250.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}

	for _, c := range []struct{ option, fallback string }{
		{fallback: "windows-1250"},
		{option: "windows-1250", fallback: "windows-1252"},
	} {
		file := sheet.File{Content: content, Defaults: sheet.Defaults{Encoding: c.fallback}}
		result, err := file.Read(sheet.Options{Encoding: c.option}, now, nil)
		if err != nil {
			t.Fatal(err)
		}
		wantLines(t, describeReadings(result), "03-13 direct 4850CZK Třílůžkový")
	}
}

func TestARefusedFileStillShowsItsColumns(t *testing.T) {
	preview, err := read("Date,Direct,Booking\n2027-03-13,200,180\n", sheet.Options{})

	if err == nil || len(preview.Tables) != 1 {
		t.Fatalf("got %+v and %v", preview, err)
	}
	wantParts(t, describeResult(preview), []string{"Date: date", "Direct: direct", "Booking: seller"})
}

func TestTheFingerprintFollowsTheHeadingsAlone(t *testing.T) {
	of := func(content string) string { return sheet.File{Content: content}.Fingerprint() }

	march := of("Channel,03/03/2027\nMews,1\nBooking,2\n")
	april := of("April\nChannel,2027-04-01,2027-04-02\nMews,5,6\nBooking,7,8\n")
	other := of("OTA,03/03/2027\nMews,1\nBooking,2\n")

	if march == "" || march != april || march == other {
		t.Errorf("got %q, %q and %q", march, april, other)
	}
}

const offersPerNight = 40

func largeFile(rows int) string {
	channels := []string{"Direct", "Booking.com", "Expedia", "Agoda"}

	var content strings.Builder
	content.WriteString("Date,Guests,Channel,Room,Price,Currency\n")
	for i := range rows {
		night := chrono.Date(21000 + i/offersPerNight)
		fmt.Fprintf(&content, "%s,%d,%s,Room %d,%d.50,EUR\n", night, 1+i%2, channels[i/2%4], i/8%5, 100+i%97)
	}
	return content.String()
}

func TestProgressRisesToAHundredAndCanStopTheReading(t *testing.T) {
	file := sheet.File{Content: largeFile(20_000)}

	var shown []int
	_, err := file.Read(sheet.Options{}, now, func(percent int) error {
		shown = append(shown, percent)
		return nil
	})
	if err != nil || len(shown) < 2 || !slices.IsSorted(shown) || shown[0] > 60 || shown[len(shown)-1] != 100 {
		t.Errorf("got %v and %v", shown, err)
	}

	stop := errors.New("stop")
	if _, err := file.Read(sheet.Options{}, now, func(int) error { return stop }); !errors.Is(err, stop) {
		t.Errorf("got %v, want the error from progress", err)
	}
}

func TestNoBatchSplitsANight(t *testing.T) {
	const rows = 2000

	result, err := read(largeFile(rows), sheet.Options{})
	if err != nil {
		t.Fatal(err)
	}

	count := 0
	for _, batch := range result.Hotels[0].Batches(100) {
		size := len(batch.Readings(nil))
		if size%offersPerNight != 0 {
			t.Fatalf("a batch of %d splits a night", size)
		}
		count += size
	}
	if count != rows {
		t.Errorf("the batches hold %d readings", count)
	}
}

func TestMoreReadingsThanTheLimitAreRefused(t *testing.T) {
	var content strings.Builder
	content.WriteString("From,To,Room,Price\n")
	for room := range sheet.MaxReadings/730 + 1 {
		fmt.Fprintf(&content, "2027-01-01,2028-12-30,Room %d,€100\n", room)
	}

	_, err := read(content.String(), sheet.Options{DirectSource: parity.PriceList})
	if !fault.Is(err, fault.TooLarge) || !strings.Contains(err.Error(), "2,000,000 prices") {
		t.Errorf("got %v", err)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, rows := range []int{10_000, 100_000, 1_000_000} {
		content := largeFile(rows)
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				if _, err := read(content, sheet.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
