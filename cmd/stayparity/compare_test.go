package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
)

const sampleSheets = "../../internal/sheet/testdata"

func runCompare(t *testing.T, arguments ...string) (string, error) {
	t.Helper()
	var command compareCommand
	if _, err := kong.Must(&command).Parse(arguments); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	err := command.Run(&out)
	return out.String(), err
}

func fileToCompare(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "prices")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCompareSampleSheets(t *testing.T) {
	var expected map[string][]map[string]any
	content, err := os.ReadFile(filepath.Join(sampleSheets, "expected.json"))
	if err != nil || json.Unmarshal(content, &expected) != nil || len(expected) == 0 {
		t.Fatal(err)
	}
	for name, want := range expected {
		var got struct{ Findings []map[string]any }
		out, err := runCompare(t, filepath.Join(sampleSheets, name), "--format", "json")
		if err != nil || json.Unmarshal([]byte(out), &got) != nil {
			t.Fatal(name, err, out)
		}
		if diff := cmp.Diff(want, got.Findings); diff != "" {
			t.Error(name, diff)
		}
	}
}

func TestCompareOutput(t *testing.T) {
	const offer = `"stayDate": "2027-03-13", "occupancy": 2, "source": "google", "readAt": "2027-03-10T06:00:00Z", "currency": "USD"`
	check := `{"readings": [{"channel": "direct", "priceMinor": 20000, "guests": 3, ` + offer + `}, {"channel": "Agoda", "priceMinor": 18000, ` + offer + `}]}`
	group := "Hotel,Date,Room,Direct,Agoda\n=Lido\x1b[2J,2027-03-13,Twin\x1b[31m,€200,€180\nAurora,2027-03-13,,€100,call\x07 us\n"
	for _, c := range []struct {
		content string
		flags   []string
		want    string
	}{
		{check, nil, "1 price: the hotel's price is for three guests"},
		{check, []string{"--format=json"}, `{"findings": [],`},
		{"Date,Direct,Agoda\n2027-03-13,€200,€200\n", []string{"--format=json"}, "{\"findings\": []}\n"},
		{"Date,Direct,Agoda\n2027-03-13,€200,£150\n", nil, "different currencies"},
		{"Date,Room,Direct,Agoda\n2027-03-13,Twin,,€150\n2027-03-13,Suite,,€250\n", nil, "2 prices: the hotel's own price was not read"},
		{"Date,Direct,Agoda\n2027-03-13,€200,€180\n", nil, "no room is named"},
		{"Date,Mews,Savoy\n03/04/2027,200,180\n", []string{"--format=csv", "--direct=B", "--columns=Savoy=seller", "--currency=czk", "--date-order=day-first", "--guests=1", "--seller-source=google", "--read-at=2027-03-01T10:00:00Z"},
			"ota,stayDate,occupancy,trust,currency,directPriceMinor,otaPriceMinor,deltaPct\nsavoy,2027-04-03,1,seen_once,CZK,20000,18000,10\n"},
		{group, nil, `"call  us" in 1 cell (cell E3)`},
		{group, []string{"--format=csv"}, "'=Lido [2J,agoda,2027-03-13,2,confirmed"},
		{group, []string{"--format=json"}, `{"hotel": "=Lido [2J", "ota": "agoda"`},
	} {
		out, err := runCompare(t, append(c.flags, fileToCompare(t, c.content))...)
		if err != nil || !strings.Contains(out, c.want) || strings.ContainsAny(out, "\x1b\x07") {
			t.Errorf("%v: want %q in\n%s", err, c.want, out)
		}
	}
}

func TestCompareNamesTheFlagThatSettlesADoubt(t *testing.T) {
	for content, want := range map[string]string{
		"Date,Direct,Agoda\n03/04/2027,€200,€180\n": "--date-order day-first or month-first",
		`{"search_metadata": {}}`:                   "--from",
	} {
		if out, err := runCompare(t, fileToCompare(t, content)); err == nil || out != "" || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCompareDoesNotPassNoPricesOffAsParity(t *testing.T) {
	out, err := runCompare(t, fileToCompare(t, `{"readings": []}`), "--format", "json")
	if err != nil || !strings.Contains(out, "holds no prices") {
		t.Error(out, err)
	}
}
