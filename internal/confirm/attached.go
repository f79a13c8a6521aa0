package confirm

import (
	"context"
	"fmt"

	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// AttachedScreenshot names a picture that a user attached to a finding.
type AttachedScreenshot struct {
	ID ident.ID       `json:"id" doc:"For GET /screenshots/{id}."`
	At chrono.Instant `json:"attachedAt"`
}

// ScreenshotsOf lists each finding's pictures, oldest first.
func ScreenshotsOf(
	ctx context.Context, q store.Querier, findings []ident.ID,
) (map[ident.ID][]AttachedScreenshot, error) {
	type row struct {
		AttachedScreenshot
		finding ident.ID
	}
	columns := func(r *row) []any { return []any{&r.ID, &r.At, &r.finding} }

	rows, err := store.All(ctx, q, store.Unscoped, columns, `
		SELECT s.id, c.at, c.finding_id FROM confirmations c JOIN screenshots s ON s.confirmation_id = c.id
		WHERE c.finding_id = ANY($1) AND c.hotel_id IN ($hotels)
		ORDER BY s.id`,
		store.AnyOf(findings))
	if err != nil {
		return nil, fmt.Errorf("listing screenshots: %w", err)
	}

	byFinding := map[ident.ID][]AttachedScreenshot{}
	for _, r := range rows {
		byFinding[r.finding] = append(byFinding[r.finding], r.AttachedScreenshot)
	}
	return byFinding, nil
}
