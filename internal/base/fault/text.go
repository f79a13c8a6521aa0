package fault

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Limits on what users type, in characters.
const (
	MaxName = 200
	MaxNote = 2000
)

// CheckLength refuses text that is too long or is not UTF-8.
func CheckLength(field, text string, most int) error {
	if len(text) > most && utf8.RuneCountInString(text) > most {
		return Field(field, "must be at most %d characters", most)
	}
	if !utf8.ValidString(text) {
		return Field(field, "must be UTF-8 text")
	}
	return nil
}

// CheckName accepts one line of text that is not blank.
func CheckName(field, text string) error {
	if strings.TrimSpace(text) == "" {
		return Field(field, "must not be empty")
	}
	if strings.ContainsFunc(text, unicode.IsControl) {
		return Field(field, "must be one line, without control characters")
	}
	return CheckLength(field, text, MaxName)
}

// CheckNote accepts free text, which may be empty.
func CheckNote(field, text string) error {
	if strings.ContainsRune(text, 0) {
		return Field(field, "must not contain the NUL character")
	}
	return CheckLength(field, text, MaxNote)
}
