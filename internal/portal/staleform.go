package portal

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/stayparity/stayparity/internal/base/fault"
)

// recordAttribute marks a form that shows stored values and saves them all. Such a form may have been open for
// hours, so it carries a hash of each value that it showed. When it is sent, the fields that its user left alone
// are given their present values, and so undo nobody's work. If a page has several such forms with one action,
// the attribute's value tells them apart.
const recordAttribute = "data-record"

// recordForm is such a form as it is drawn.
type recordForm struct {
	id     string
	values url.Values // of its visible fields; a group of boxes with none ticked is there, and empty
}

// formIDKey holds the form's id among the hashes. No field has this name.
const formIDKey = "_form"

// shown is the content of the form's shownField.
func (f recordForm) shown() string {
	hashes := url.Values{formIDKey: {f.id}}
	for name, values := range f.values {
		hashes.Set(name, hashOfValues(values))
	}
	return hashes.Encode()
}

// hashOfValues ignores spaces and line ends, which browsers rewrite.
func hashOfValues(values []string) string {
	words := strings.Fields(strings.Join(values, " , "))
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(words, " "))))
}

// shownIn works out the shownField of a form's HTML.
func (req *request) shownIn(formHTML string) string {
	form := recordFormsIn(formHTML)[0]

	// A refused form is drawn with what was typed, which must still count as its user's changes.
	if posted := req.postedHashes(); posted.Get(formIDKey) == form.id {
		return posted.Encode()
	}
	return form.shown()
}

func (req *request) postedHashes() url.Values {
	hashes, _ := url.ParseQuery(req.r.PostForm.Get(shownField)) // what cannot be read names no form
	return hashes
}

// keepOthersChanges brings the posted form up to date with its record, which it reads by drawing the form again.
// It refuses a field that both its user and someone else have changed.
func (req *request) keepOthersChanges(show handler) error {
	shown := req.postedHashes()
	if len(shown) == 0 {
		return nil
	}

	content, err := req.drawAside(show)
	if err != nil {
		return err
	}
	forms := recordFormsIn(content)
	i := slices.IndexFunc(forms, func(form recordForm) bool { return form.id == shown.Get(formIDKey) })
	if i < 0 {
		return errRecordChanged
	}
	stored := forms[i]

	var conflict error
	for _, name := range slices.Sorted(maps.Keys(stored.values)) {
		was, is := shown.Get(name), hashOfValues(stored.values[name])
		if was == "" { // the field is new, so the user cannot have changed it
			was = hashOfValues(nil)
		}

		posted := hashOfValues(req.r.PostForm[name])
		switch {
		case is == was || is == posted:
		case posted == was:
			req.setPosted(name, stored.values[name])
		case conflict == nil:
			conflict = fault.Field(name,
				"someone changed this to “%s” since you opened the page; save again to replace that",
				strings.Join(stored.values[name], ", "))
		}
	}

	// If the form is refused, its user sees the record as it is now.
	req.r.PostForm.Set(shownField, stored.shown())
	return conflict
}

func (req *request) setPosted(name string, values []string) {
	if len(values) == 0 {
		req.r.PostForm.Del(name) // as a browser does with a box that is not ticked
		return
	}
	req.r.PostForm[name] = values
}

// drawAside gives the content that a handler would show, and sends nothing.
func (req *request) drawAside(show handler) (string, error) {
	var content string
	aside := *req
	aside.drawInto = &content

	err := show(&aside)
	return content, err
}

func recordFormsIn(html string) []recordForm {
	page, _ := goquery.NewDocumentFromReader(strings.NewReader(html)) // reading a string cannot fail

	var forms []recordForm
	for _, form := range page.Find("form[" + recordAttribute + "]").EachIter() {
		forms = append(forms, recordForm{
			id:     form.AttrOr("action", "") + "#" + form.AttrOr(recordAttribute, ""),
			values: visibleValues(form),
		})
	}
	return forms
}

// visibleValues is what a browser would send of the fields that a user can change.
func visibleValues(form *goquery.Selection) url.Values {
	values := url.Values{}
	controls := form.Find("input[name], select[name], textarea[name]").Not("[type=hidden], [type=file], [disabled]")

	for _, control := range controls.EachIter() {
		name := control.AttrOr("name", "")
		values[name] = append(values[name], valuesOfControl(control)...)
	}
	return values
}

func valuesOfControl(control *goquery.Selection) []string {
	switch {
	case control.Is("textarea"):
		return []string{control.Text()}

	case control.Is("select"):
		chosen := control.Find("option[selected]")
		if chosen.Length() == 0 && !control.Is("[multiple]") {
			chosen = control.Find("option").First()
		}
		return chosen.Map(func(_ int, option *goquery.Selection) string {
			return option.AttrOr("value", option.Text())
		})

	case control.Is("[type=checkbox], [type=radio]"):
		if !control.Is("[checked]") {
			return nil
		}
		return []string{control.AttrOr("value", "on")}

	default:
		return []string{control.AttrOr("value", "")}
	}
}
