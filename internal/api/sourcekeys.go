package api

import (
	"context"

	"github.com/stayparity/stayparity/internal/account"
	"github.com/stayparity/stayparity/internal/base/chrono"
	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/schedule/connect"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/store"
)

// ProviderStatus is a provider, fully enough to build its forms from, and the state of the account's key for it.
type ProviderStatus struct {
	Name        string          `json:"provider" example:"serpapi"`
	Title       string          `json:"title"`
	Reads       parity.Source   `json:"reads"`
	Paid        bool            `json:"paid" doc:"Each read and each search by name counts against the budget."`
	Lookup      source.Lookup   `json:"lookup,omitzero" enum:"search,list" doc:"Without one, a hotel is typed in."`
	KeyFields   []ProviderField `json:"credentialFields"`
	HotelFields []ProviderField `json:"referenceFields"`

	KeySavedAt chrono.Instant `json:"keySavedAt,omitzero" doc:"Absent without a key."`
	Hotels     int            `json:"hotels" doc:"How many are linked."`
	Pause      *SourcePause   `json:"pause,omitzero"`
	Budget     *BudgetUse     `json:"budget,omitzero" doc:"Of a paid provider with a key."`
}

// ProviderField is one thing that a user fills in.
type ProviderField struct {
	Name     string `json:"name"`
	Label    string `json:"label"`
	Help     string `json:"help,omitzero"`
	Secret   bool   `json:"secret,omitzero"`
	Optional bool   `json:"optional,omitzero"`
}

// SourcePause is a provider that is not being read, because of its key.
type SourcePause struct {
	Provider string         `json:"provider"`
	Cause    source.Cause   `json:"cause" enum:"bad_key,quota_used_up"`
	Since    chrono.Instant `json:"since"`
	Message  string         `json:"message" doc:"What happened, and what to do."`
}

// BudgetUse is a key's paid reads in this calendar month.
type BudgetUse struct {
	Monthly     int    `json:"monthly"`
	Used        int    `json:"used"`
	Projected   int    `json:"projected" doc:"By the month's end."`
	Needed      int    `json:"needed" doc:"The least budget that reads every stay in range this month."`
	CoversRange bool   `json:"coversRange"`
	Message     string `json:"message"`
}

func showProvider(status *connect.ProviderStatus) ProviderStatus {
	return ProviderStatus{
		Name:        status.Name,
		Title:       status.Title,
		Reads:       status.Reads,
		Paid:        status.Paid,
		Lookup:      status.Lookup,
		KeyFields:   showProviderFields(status.Credentials),
		HotelFields: showProviderFields(status.Hotel),
		KeySavedAt:  status.KeySavedAt,
		Hotels:      status.LinkedHotels,
		Pause:       (*SourcePause)(status.Pause),
		Budget:      (*BudgetUse)(status.Budget),
	}
}

func showProviderFields(fields source.Fields) []ProviderField {
	shown := make([]ProviderField, len(fields))
	for i, f := range fields {
		shown[i] = ProviderField{Name: f.Name, Label: f.Label, Help: f.Help, Secret: f.Secret, Optional: f.Optional}
	}
	return shown
}

// KeyChange sets a key, its budget, or both. What is left out stays.
type KeyChange struct {
	Credentials source.Values `json:"credentials,omitzero" doc:"By the names in credentialFields. Never shown again."`
	Budget      *int          `json:"monthlyBudget,omitzero" doc:"Paid reads in a calendar month (UTC). At first 250."`
}

// KeyTest is what a provider said to a key.
type KeyTest struct {
	OK      bool         `json:"ok"`
	Cause   source.Cause `json:"cause,omitzero" example:"bad_key"`
	Message string       `json:"message"`
}

type withKeyChange struct {
	ByProvider
	Body KeyChange
}

func addSourceKeyRoutes(g group, connections *connect.Service) {
	handle(g, route{
		pattern: "GET /sources",
		id:      "listSources",
		summary: "List providers, with each key's state and budget",
	}, func(ctx context.Context, actor account.Actor, _ *struct{}) (store.List[ProviderStatus], error) {
		all, err := connections.Providers(ctx, actor)
		return showAll(all, showProvider), err
	})

	handle(g, route{
		pattern: "PUT /sources/{provider}",
		id:      "setSource",
		summary: "Set a provider's key or budget; what is left out stays",
	}, func(ctx context.Context, actor account.Actor, in *withKeyChange) (ProviderStatus, error) {
		if err := connections.SaveKey(ctx, actor, in.Provider, connect.KeyChange(in.Body)); err != nil {
			return ProviderStatus{}, err
		}

		status, err := connections.Provider(ctx, actor, in.Provider)
		if err != nil {
			return ProviderStatus{}, err
		}
		return showProvider(&status), nil
	})

	handleEmpty(g, route{
		pattern: "DELETE /sources/{provider}",
		id:      "deleteSource",
		summary: "Delete a key, and the links that use it",
	}, func(ctx context.Context, actor account.Actor, in *ByProvider) error {
		return connections.DeleteKey(ctx, actor, in.Provider)
	})

	handle(g, route{
		pattern: "POST /sources/{provider}/test",
		id:      "testSource",
		summary: "Test a key, at no cost",
	}, func(ctx context.Context, actor account.Actor, in *ByProvider) (KeyTest, error) {
		test, err := connections.TestKey(ctx, actor, in.Provider)
		return KeyTest(test), err
	})
}
