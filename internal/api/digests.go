package api

import (
	"context"
	"net/http"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/digest"
	"github.com/stayparity/stayparity/internal/store"
)

// GroupSubscription is a recipient's address and schedule and, if it follows several hotels, which those are.
type GroupSubscription struct {
	digest.Subscription
	digest.Group
}

type recipientList = store.List[digest.Recipient]

// Digests adds the routes of digests, monthly reports and their recipients.
func (a *API) Digests(digests *digest.Service) {
	g := a.group("Digests", "Who gets a daily or weekly digest or the monthly report, and what it says.")
	addRecipientListRoutes(g, digests)
	addRecipientRoutes(g, digests)
	addDigestPreviewRoutes(g, digests)
}

func addRecipientListRoutes(g group, digests *digest.Service) {
	handle(g, route{
		pattern: "GET /hotels/{id}/recipients",
		id:      "listRecipients",
		summary: "List all recipients that follow just this hotel",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (recipientList, error) {
		all, err := digests.Recipients(ctx, actor, in.ID)
		return recipientList{Items: all}, err
	})

	handle(g, route{
		pattern: "POST /hotels/{id}/recipients",
		id:      "addRecipient",
		summary: "Add a recipient that follows this hotel",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, in *withBody[digest.Subscription]) (digest.Recipient, error) {
		return digests.Add(ctx, actor, in.ID, in.Body)
	})

	handle(g, route{
		pattern: "GET /recipients",
		id:      "listGroupRecipients",
		summary: "List all recipients that follow several hotels",
	}, func(ctx context.Context, actor account.Actor, _ *struct{}) (recipientList, error) {
		all, err := digests.GroupRecipients(ctx, actor)
		return recipientList{Items: all}, err
	})

	handle(g, route{
		pattern: "POST /recipients",
		id:      "addGroupRecipient",
		summary: "Add a recipient that follows all hotels, regions or some hotels, in one mail",
		status:  http.StatusCreated,
	}, func(ctx context.Context, actor account.Actor, in *struct{ Body GroupSubscription }) (digest.Recipient, error) {
		return digests.AddGroup(ctx, actor, in.Body.Subscription, in.Body.Group)
	})
}

func addRecipientRoutes(g group, digests *digest.Service) {
	handle(g, route{
		pattern: "GET /recipients/{id}",
		id:      "getRecipient",
		summary: "Read a recipient",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (digest.Recipient, error) {
		return digests.Recipient(ctx, actor, in.ID)
	})

	handle(g, route{
		pattern: "PUT /recipients/{id}",
		id:      "changeRecipient",
		summary: "Replace a recipient's address and schedule and, if it follows several, its hotels",
	}, func(ctx context.Context, actor account.Actor, in *withBody[GroupSubscription]) (digest.Recipient, error) {
		return digests.Change(ctx, actor, in.ID, in.Body.Subscription, in.Body.Group)
	})

	handleEmpty(g, route{
		pattern: "DELETE /recipients/{id}",
		id:      "deleteRecipient",
		summary: "Delete a recipient",
	}, func(ctx context.Context, actor account.Actor, in *ByID) error {
		return digests.Delete(ctx, actor, in.ID)
	})
}

func addDigestPreviewRoutes(g group, digests *digest.Service) {
	handle(g, route{
		pattern: "GET /hotels/{id}/digest",
		id:      "previewHotelDigest",
		summary: "Preview a hotel's digest, as a new recipient would get it",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (digest.Preview, error) {
		return digests.PreviewHotel(ctx, actor, in.ID)
	})

	handle(g, route{
		pattern: "GET /recipients/{id}/digest",
		id:      "previewDigest",
		summary: "Preview a recipient's next mail",
	}, func(ctx context.Context, actor account.Actor, in *ByID) (digest.Preview, error) {
		return digests.Preview(ctx, actor, in.ID)
	})

	handleEmpty(g, route{
		pattern: "POST /recipients/{id}/test-digest",
		id:      "sendTestDigest",
		summary: "Send a recipient its next mail now, as a test",
	}, func(ctx context.Context, actor account.Actor, in *ByID) error {
		return digests.SendTest(ctx, actor, in.ID)
	})
}
