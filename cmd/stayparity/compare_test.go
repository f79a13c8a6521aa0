package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/google/go-cmp/cmp"
)

const sampleSheets = "../../internal/sheet/testdata"

func runCompare(t *testing.T, arguments ...string) (out, remarks string, err error) {
	t.Helper()
	var command compareCommand
	if _, err := kong.Must(&command).Parse(arguments); err != nil {
		t.Fatal(err)
	}

	var stdout, stderr strings.Builder
	err = command.write(&stdout, &stderr)
	return stdout.String(), stderr.String(), err
}

func fileToCompare(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "prices")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

type comparedFinding struct {
	OTA, StayDate, Trust, Currency             string
	Occupancy, DirectPriceMinor, OTAPriceMinor int
	DeltaPct                                   float64
}

func TestCompareFindsWhatEachSampleSheetHolds(t *testing.T) {
	var expected map[string][]comparedFinding
	content, err := os.ReadFile(filepath.Join(sampleSheets, "expected.json"))
	if err != nil || json.Unmarshal(content, &expected) != nil || len(expected) == 0 {
		t.Fatal(err)
	}

	for name, want := range expected {
		var got struct{ Findings []comparedFinding }
		out, _, err := runCompare(t, filepath.Join(sampleSheets, name), "--format", "json")
		if err != nil || json.Unmarshal([]byte(out), &got) != nil {
			t.Fatal(name, err, out)
		}
		if diff := cmp.Diff(want, got.Findings); diff != "" {
			t.Error(name, diff)
		}
	}
}

func TestCompareReadsOrRefusesEachFileThatIsEasyToMisread(t *testing.T) {
	var expected map[string]struct {
		Flags    []string
		Findings []string // each starts as its line does below
		Says     string
		Refusal  string
	}
	folder := filepath.Join(sampleSheets, "misread")
	content, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	if err != nil || json.Unmarshal(content, &expected) != nil || len(expected) == 0 {
		t.Fatal(err)
	}

	for name, want := range expected {
		out, _, err := runCompare(t, append(want.Flags, filepath.Join(folder, name), "--format", "json")...)
		if want.Refusal != "" {
			if err == nil || !strings.Contains(err.Error(), want.Refusal) {
				t.Errorf("%s: got %v, want a refusal with %q", name, err, want.Refusal)
			}
			continue
		}

		var got struct{ Findings []comparedFinding }
		if err != nil || json.Unmarshal([]byte(out), &got) != nil {
			t.Fatal(name, err, out)
		}
		fits := slices.EqualFunc(got.Findings, want.Findings, func(f comparedFinding, start string) bool {
			line := fmt.Sprintln(f.StayDate[len("2027-"):], f.OTA, f.DirectPriceMinor, f.OTAPriceMinor, f.Trust)
			return strings.HasPrefix(line, start)
		})
		if !fits || !strings.Contains(out, want.Says) {
			t.Errorf("%s: want %+v, got %s", name, want, out)
		}
	}
}

func TestCompareTakesAChecksJSON(t *testing.T) {
	const offer = `"stayDate": "2027-03-13", "occupancy": 2, "source": "google", "readAt": "2027-03-10T06:00:00Z", ` +
		`"currency": "USD"`
	const check = `{"readings": [{"channel": "direct", "priceMinor": 20000, "guests": 3, ` + offer + `}, ` +
		`{"channel": "Agoda", "priceMinor": 18000, ` + offer + `}]}`

	for content, want := range map[string]string{
		check:              "1 price: the hotel's price is for three guests",
		`{"readings": []}`: "the file holds no prices",
	} {
		if out, _, err := runCompare(t, fileToCompare(t, content)); err != nil || !strings.Contains(out, want) {
			t.Errorf("%v: want %q in\n%s", err, want, out)
		}
	}
}

func TestCompareFollowsItsFlagsAndWritesNotesBesideACSV(t *testing.T) {
	out, remarks, err := runCompare(t, fileToCompare(t, "Date,Mews,Savoy\n03/04/2027,200,180\n04/04/2027,2OO,180\n"),
		"--format=csv", "--direct=B", "--columns=Savoy=seller", "--currency=czk", "--date-order=day-first",
		"--guests=1", "--seller-source=google", "--read-at=2027-03-01T10:00:00Z")

	const want = "ota,stayDate,occupancy,trust,currency,directPriceMinor,otaPriceMinor,deltaPct,nights\n" +
		"savoy,2027-04-03,1,seen_once,CZK,20000,18000,10,1\n"
	if err != nil || out != want {
		t.Errorf("%v: got\n%s", err, out)
	}
	if !strings.Contains(remarks, `"2OO" in 1 cell`) {
		t.Errorf("standard error has\n%s", remarks)
	}
}

func TestCompareNamesTheFlagThatSettlesADoubt(t *testing.T) {
	for content, want := range map[string]string{
		"Date,Direct,Agoda\n03/04/2027,€200,€180\n":                     "--date-order day-first or month-first",
		"Date,Room,Direct,Agoda\n2027-03-13,Dvoul\xf9\x9ekov\xfd,2,1\n": "--encoding",
		`{"search_metadata": {}}`:                                       "--from",
	} {
		out, _, err := runCompare(t, fileToCompare(t, content))
		if err == nil || out != "" || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
