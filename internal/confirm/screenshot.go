package confirm

import (
	"context"
	"net/http"
	"slices"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/base/ident"
	"github.com/stayparity/stayparity/internal/store"
)

// Limits on a confirmation's screenshots.
const (
	MaxScreenshots     = 2
	MaxScreenshotBytes = 5 << 20
)

// mediaTypes are the pictures that cannot carry a script.
var mediaTypes = []string{"image/png", "image/jpeg", "image/webp"}

// Screenshot is a stored picture. Its type comes from its bytes, not from whoever sent it.
type Screenshot struct {
	MediaType string
	Image     []byte
}

func checkScreenshots(screenshots [][]byte) error {
	if len(screenshots) > MaxScreenshots {
		return fault.Field("screenshots", "may be at most %d pictures", MaxScreenshots)
	}
	for _, picture := range screenshots {
		if len(picture) > MaxScreenshotBytes {
			return fault.Field("screenshots", "must be at most %d MiB each", MaxScreenshotBytes>>20)
		}
		if !slices.Contains(mediaTypes, http.DetectContentType(picture)) {
			return fault.Field("screenshots", "must be PNG, JPEG or WebP pictures")
		}
	}
	return nil
}

func saveScreenshots(ctx context.Context, tx *store.Tx, confirmation ident.ID, screenshots [][]byte) error {
	var batch store.Batch
	for _, picture := range screenshots {
		batch.Add(tx.NewID(), confirmation, http.DetectContentType(picture), picture)
	}
	return tx.ExecBatch(ctx, `INSERT INTO screenshots (id, confirmation_id, media_type, image) VALUES ($1, $2, $3, $4)`, batch)
}

// Screenshot reads one of the actor's pictures.
func (s *Service) Screenshot(ctx context.Context, actor account.Actor, id ident.ID) (Screenshot, error) {
	if err := actor.Require(account.Member); err != nil {
		return Screenshot{}, err
	}
	shot, err := store.One(ctx, s.DB, actor.Scope(), func(s *Screenshot) []any { return []any{&s.MediaType, &s.Image} },
		`SELECT media_type, image FROM screenshots s JOIN confirmations c ON c.id = s.confirmation_id WHERE s.id = $1 AND hotel_id IN ($hotels)`, id)
	return shot, store.OrMissing(err, "screenshot")
}

// AttachedScreenshot names a picture that a user attached to a finding.
type AttachedScreenshot struct {
	ID ident.ID       `json:"id" doc:"For GET /screenshots/{id}."`
	At chrono.Instant `json:"attachedAt"`
}

// ScreenshotsOf lists each finding's pictures, oldest first. Whoever calls it answers for staying within an account.
func ScreenshotsOf(ctx context.Context, q store.Querier, findings []ident.ID) (map[ident.ID][]AttachedScreenshot, error) {
	type row struct {
		AttachedScreenshot
		finding ident.ID
	}
	rows, err := store.All(ctx, q, store.Unscoped, func(r *row) []any { return []any{&r.ID, &r.At, &r.finding} },
		`SELECT s.id, at, finding_id FROM confirmations c JOIN screenshots s ON s.confirmation_id = c.id WHERE finding_id = ANY($1) ORDER BY s.id`, store.AnyOf(findings))
	byFinding := map[ident.ID][]AttachedScreenshot{}
	for _, r := range rows {
		byFinding[r.finding] = append(byFinding[r.finding], r.AttachedScreenshot)
	}
	return byFinding, err
}
