package fault

import (
	"fmt"
	"io"
	"log/slog"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/go-json-experiment/json"
)

func expect(t *testing.T, err error, want string) {
	t.Helper()
	if got := fmt.Sprint(err); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFaultsNameTheirPlace(t *testing.T) {
	expect(t, InItem("rules", 2, Field("to", "is before %s", "from")), "rules[2].to: is before from")
	expect(t, InItem("rules", 2, New(Invalid, "is empty")), "rules[2]: is empty")
	expect(t, InItem("rules", 2, io.EOF), "EOF")
	expect(t, Missing("hotel"), "no such hotel")
}

func TestAKindIsSeenThroughWrapping(t *testing.T) {
	err := fmt.Errorf("loading: %w", Missing("hotel"))
	if !Is(err, NotFound) || Is(err, Invalid) || Is(io.EOF, NotFound) {
		t.Error("wrong kind")
	}
}

func TestJSONErrorsAreWordedForUsers(t *testing.T) {
	for body, want := range map[string]string{
		`{}`:                        "<nil>",
		`[]`:                        "must be a JSON object",
		`{"name":1}`:                "name: must be a string",
		`{"on":"yes"}`:              "on: must be true or false",
		`{"rooms":{}}`:              "rooms: must be a list",
		`{"rooms":[{"rank":1.5}]}`:  "rooms[0].rank: must be a whole number within its limits",
		`{"rooms":[{},{"size":1}]}`: "rooms[1].size: is not a known field",
		`{"name":`:                  "not valid JSON at byte 8: unexpected EOF",
	} {
		var into struct {
			Name  string `json:"name"`
			On    bool   `json:"on"`
			Rooms []struct {
				Rank int `json:"rank"`
			} `json:"rooms"`
		}
		expect(t, FromJSON(json.Unmarshal([]byte(body), &into, json.RejectUnknownMembers(true))), want)
	}
}

func TestNamesAndNotesAreCheckedForLengthAndCharacters(t *testing.T) {
	expect(t, CheckName("name", strings.Repeat("ž", MaxName)), "<nil>")
	expect(t, CheckName("name", strings.Repeat("a", MaxName+1)), "name: must be at most 200 characters")
	expect(t, CheckName("name", " \t"), "name: must not be empty")
	expect(t, CheckName("name", "a\r\nb"), "name: must be one line, without control characters")
	expect(t, CheckName("name", "a\xff"), "name: must be UTF-8 text")
	expect(t, CheckNote("note", "two\nlines"), "<nil>")
	expect(t, CheckNote("note", "a\x00"), "note: must not contain the NUL character")
}

func TestNoRoomForATemporaryFileIsAFullDisk(t *testing.T) {
	err := &os.PathError{Op: "write", Path: "spool", Err: syscall.ENOSPC}
	if got := Public(t.Context(), slog.New(slog.DiscardHandler), err); got.Kind != DiskFull {
		t.Errorf("got %d %v", got.Kind, got)
	}
}
