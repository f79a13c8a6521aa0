package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/store"
)

// Digests adds the routes of digests and their recipients.
func (a *API) Digests(digests *digest.Service) {
	g := a.group("Digests", "Who gets a hotel's daily or weekly e-mail, and what it says.")
	handle(g, route{pattern: "GET /hotels/{id}/recipients", id: "listRecipients", summary: "List all recipients of a hotel's digest"},
		func(ctx context.Context, actor account.Actor, in *ByID) (store.List[digest.Recipient], error) {
			all, err := digests.Recipients(ctx, actor, in.ID)
			return store.List[digest.Recipient]{Items: all}, err
		})
	handle(g, route{pattern: "POST /hotels/{id}/recipients", id: "addRecipient", summary: "Add a recipient", status: http.StatusCreated},
		func(ctx context.Context, actor account.Actor, in *withBody[digest.Subscription]) (digest.Recipient, error) {
			return digests.Add(ctx, actor, in.ID, in.Body)
		})
	handle(g, route{pattern: "GET /recipients/{id}", id: "getRecipient", summary: "Read a recipient"},
		func(ctx context.Context, actor account.Actor, in *ByID) (digest.Recipient, error) {
			return digests.Recipient(ctx, actor, in.ID)
		})
	handle(g, route{pattern: "PUT /recipients/{id}", id: "changeRecipient", summary: "Replace a recipient's address and schedule"},
		func(ctx context.Context, actor account.Actor, in *withBody[digest.Subscription]) (digest.Recipient, error) {
			return digests.Change(ctx, actor, in.ID, in.Body)
		})
	handleEmpty(g, route{pattern: "DELETE /recipients/{id}", id: "deleteRecipient", summary: "Delete a recipient"},
		func(ctx context.Context, actor account.Actor, in *ByID) error {
			return digests.Delete(ctx, actor, in.ID)
		})
	handle(g, route{pattern: "GET /hotels/{id}/digest", id: "previewHotelDigest", summary: "Preview a hotel's digest, as a new recipient would get it"},
		func(ctx context.Context, actor account.Actor, in *ByID) (digest.Preview, error) {
			return digests.PreviewHotel(ctx, actor, in.ID)
		})
	handle(g, route{pattern: "GET /recipients/{id}/digest", id: "previewDigest", summary: "Preview a recipient's next digest"},
		func(ctx context.Context, actor account.Actor, in *ByID) (digest.Preview, error) {
			return digests.Preview(ctx, actor, in.ID)
		})
	handleEmpty(g, route{pattern: "POST /recipients/{id}/test-digest", id: "sendTestDigest", summary: "Send a recipient a test digest now"},
		func(ctx context.Context, actor account.Actor, in *ByID) error {
			return digests.SendTest(ctx, actor, in.ID)
		})
}
