package api

import (
	"github.com/stayparity/stayparity/internal/finding"
)

// ChangesSince asks for what has changed since an earlier call.
type ChangesSince struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100" doc:"How many items at most."`
	Cursor string `query:"cursor" doc:"The cursor of the last reply. Without one, the list starts with everything."`
}

// Changes is items as they are now. One that changes again is listed again, and no change is ever skipped.
type Changes[T any] struct {
	Items  []T    `json:"items"`
	Cursor string `json:"cursor" doc:"Keep it for the next call."`
	More   bool   `json:"more" doc:"Call again at once: there may be more."`
}

func showChanges[T, Shown any](changes finding.Changes[T], show func(*T) Shown) Changes[Shown] {
	return Changes[Shown]{Items: showEach(changes.Items, show), Cursor: changes.Cursor, More: changes.More}
}
