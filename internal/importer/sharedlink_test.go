package importer

import (
	"net/url"
	"testing"
)

func TestALinkAsPeopleCopyItBecomesTheAddressOfItsFile(t *testing.T) {
	const sheets = "https://docs.google.com/spreadsheets/"
	for copied, want := range map[string]string{
		sheets + "d/ID/edit?usp=sharing":            sheets + "d/ID/export?format=xlsx",
		sheets + "u/1/d/ID/edit#gid=42":             sheets + "d/ID/export?format=csv&gid=42",
		sheets + "d/ID/export?format=csv":           sheets + "d/ID/export?format=csv",
		sheets + "d/e/2PACX-1/pubhtml":              sheets + "d/e/2PACX-1/pub?output=xlsx",
		sheets + "d/e/2PACX-1/pubhtml?gid=7":        sheets + "d/e/2PACX-1/pub?gid=7&output=csv&single=true",
		sheets + "d/e/2PACX-1/pub?output=csv":       sheets + "d/e/2PACX-1/pub?output=csv",
		"https://www.dropbox.com/s/a?rlkey=k&dl=0":  "https://www.dropbox.com/s/a?dl=1&rlkey=k",
		"https://inn-my.sharepoint.com/:x:/g/a?e=b": "https://inn-my.sharepoint.com/:x:/g/a?download=1&e=b",
		"https://files.example/rates.csv?z=1&a=2":   "https://files.example/rates.csv?z=1&a=2",
	} {
		link, err := url.Parse(copied)
		if err != nil {
			t.Fatal(err)
		}
		if got := fileAddress(*link).String(); got != want {
			t.Errorf("%s: got %s, want %s", copied, got, want)
		}
	}
}
