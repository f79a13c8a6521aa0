package importer

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
)

// fileAddress turns a link as people copy it, which opens a viewer, into the address of the file itself.
// Any other address stays as it is.
func fileAddress(link url.URL) *url.URL {
	host := strings.ToLower(link.Hostname())
	switch {
	case host == "docs.google.com":
		link = googleSheetAddress(link)
	case host == "dropbox.com" || host == "www.dropbox.com":
		setParameter(&link, "dl", "1")
	case strings.HasSuffix(host, ".sharepoint.com"):
		setParameter(&link, "download", "1")
	}

	link.Fragment = ""
	return &link
}

func setParameter(link *url.URL, name, value string) {
	query := link.Query()
	query.Set(name, value)
	link.RawQuery = query.Encode()
}

// googleSheetPath matches a sheet that is published to the web (d/e/ID) and one that is shared (d/ID).
var googleSheetPath = regexp.MustCompile(`^/spreadsheets/(?:u/\d+/)?d/(e/)?([\w-]+)(?:/(\w+))?`)

func googleSheetAddress(link url.URL) url.URL {
	found := googleSheetPath.FindStringSubmatch(link.Path)
	if found == nil {
		return link
	}
	published, id, view := found[1] != "", found[2], found[3]
	if view == "export" || view == "gviz" || link.Query().Has("output") {
		return link
	}

	// A link that was copied from the browser may name its tab only after the #.
	fragment, _ := url.ParseQuery(link.Fragment) // what cannot be read names no tab
	tab := cmp.Or(fragment.Get("gid"), link.Query().Get("gid"))

	// A CSV holds one tab. A workbook holds them all.
	query, format := url.Values{}, "xlsx"
	if tab != "" {
		query.Set("gid", tab)
		format = "csv"
	}

	if published {
		link.Path = "/spreadsheets/d/e/" + id + "/pub"
		query.Set("output", format)
		if tab != "" {
			query.Set("single", "true")
		}
	} else {
		link.Path = "/spreadsheets/d/" + id + "/export"
		query.Set("format", format)
	}
	link.RawQuery = query.Encode()
	return link
}
