package store

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
)

// The sizes of a page.
const (
	DefaultLimit = 100
	MaxLimit     = 1000
)

// Page asks for a part of a list. The zero value is the first hundred items.
type Page struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100" doc:"How many items at most."`
	Cursor string `query:"cursor" doc:"The next of the page before."`
}

// Size is how many items the page has at most.
func (p Page) Size() int {
	size := cmp.Or(p.Limit, DefaultLimit)
	return min(max(size, 1), MaxLimit)
}

// List is a page of items.
type List[T any] struct {
	Items []T     `json:"items"`
	Next  *string `json:"next" doc:"The cursor of the next page; null on the last."`
}

// MapList shows a page's items in another form.
func MapList[T, U any](list List[T], show func(*T) U) List[U] {
	items := make([]U, len(list.Items))
	for i := range list.Items {
		items[i] = show(&list.Items[i])
	}
	return List[U]{Items: items, Next: list.Next}
}

// cursor names the last row of a page by its values and not by its position. So a deep page costs what the
// first does, and a row that changes meanwhile makes no other row be skipped.
type cursor struct {
	sortValue int64
	id        ident.ID
}

func (c cursor) String() string {
	return strconv.FormatInt(c.sortValue, 36) + "." + c.id.String()
}

func parseCursor(text string) (cursor, error) {
	valueText, idText, _ := strings.Cut(text, ".")
	sortValue, err := strconv.ParseInt(valueText, 36, 64)
	id := ident.Parse(idText)
	if err != nil || id == 0 {
		return cursor{}, fault.Field("cursor", "is not one that this list gave out")
	}
	return cursor{sortValue: sortValue, id: id}, nil
}

// PageOf cuts a page from a list that had to be read whole, newest first.
func PageOf[T any](all []T, idOf func(*T) ident.ID, page Page) (List[T], error) {
	if page.Cursor != "" {
		last, err := parseCursor(page.Cursor)
		if err != nil {
			return List[T]{}, err
		}
		for len(all) > 0 && idOf(&all[0]) >= last.id {
			all = all[1:]
		}
	}

	size := page.Size()
	if len(all) <= size {
		return List[T]{Items: all}, nil
	}
	return List[T]{Items: all[:size], Next: new(cursor{id: idOf(&all[size-1])}.String())}, nil
}
