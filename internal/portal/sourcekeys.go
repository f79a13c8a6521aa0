package portal

import (
	"slices"

	"github.com/stayparity/stayparity/internal/base/fault"
	"github.com/stayparity/stayparity/internal/schedule/feed"
	"github.com/stayparity/stayparity/internal/source"
)

// sourcesPath is the page of the account's keys and, below a hotel, that of its links.
const sourcesPath = "/settings/sources"

// SourceKeys adds the pages of the account's provider keys and their budgets.
func (p *Portal) SourceKeys(feeds *feed.Service) {
	list := func(v *visit) error {
		all, err := feeds.Providers(v.ctx, v.Actor)
		if err != nil {
			return err
		}
		hasKey := func(p feed.ProviderStatus) bool { return p.KeySavedAt != 0 }
		return v.render("sourcekeys", struct{ Saved, Others []feed.ProviderStatus }{
			only(all, hasKey), slices.DeleteFunc(all, hasKey),
		})
	}
	show := func(v *visit) error {
		provider, err := feeds.Provider(v.ctx, v.Actor, v.provider())
		if err != nil {
			return err
		}
		return v.render("sourcekey", provider)
	}
	const path = sourcesPath + "/{provider}"
	p.link(accountSettings, menuLink{Label: "Source keys", Path: sourcesPath})
	p.page("GET "+sourcesPath, members, list)
	p.page("GET "+path, admins, show)
	p.form(path, admins, func(v *visit) error {
		_, notice, err := v.saveKey(feeds)
		if err != nil {
			return err
		}
		return v.done(sourcesPath, "%s", notice)
	}, show)
	p.form(path+"/budget", admins, func(v *visit) error {
		budget := v.number("monthlyBudget")
		if v.mistake != nil || v.text("monthlyBudget") == "" {
			return fault.Field("monthlyBudget", "must be a whole number of reads")
		}
		if err := feeds.SaveKey(v.ctx, v.Actor, v.provider(), feed.KeyChange{Budget: &budget}); err != nil {
			return err
		}
		return v.done(sourcesPath, "The budget is saved.")
	}, show)
	p.form(path+"/test", admins, func(v *visit) error {
		test, err := feeds.TestKey(v.ctx, v.Actor, v.provider())
		if err != nil {
			return err
		}
		if !test.OK {
			return fault.New(fault.Invalid, "%s", test.Message)
		}
		return v.done(sourcesPath, "%s.", test.Message)
	}, list)
	p.form(path+"/remove", admins, func(v *visit) error {
		if err := feeds.DeleteKey(v.ctx, v.Actor, v.provider()); err != nil {
			return err
		}
		return v.done(sourcesPath, "The key is removed, with the links that used it.")
	}, list)
}

func (v *visit) provider() string { return v.r.PathValue("provider") }

// values reads the fields that a provider asks for.
func (v *visit) values(fields []feed.ProviderField) source.Values {
	values := source.Values{}
	for _, f := range fields {
		values[f.Name] = v.text(f.Name)
	}
	return values
}

// saveKey stores the key that was posted and tries it, so that a mistake shows at once.
func (v *visit) saveKey(feeds *feed.Service) (provider feed.ProviderStatus, notice string, err error) {
	if provider, err = feeds.Provider(v.ctx, v.Actor, v.provider()); err != nil {
		return provider, "", err
	}
	change := feed.KeyChange{Credentials: v.values(provider.KeyFields)}
	if v.text("monthlyBudget") != "" {
		change.Budget = new(v.number("monthlyBudget"))
	}
	if v.mistake != nil {
		return provider, "", v.mistake
	}
	if err := feeds.SaveKey(v.ctx, v.Actor, provider.Name, change); err != nil {
		return provider, "", err
	}
	switch test, err := feeds.TestKey(v.ctx, v.Actor, provider.Name); {
	case fault.Is(err, fault.Invalid):
		return provider, "The key is saved. It can be tested once a hotel is linked.", nil
	case err != nil:
		return provider, "", err
	case test.Cause == source.BadKey:
		return provider, "", fault.New(fault.Invalid, "%s. Check it, and enter it again", test.Message)
	case !test.OK:
		return provider, "", fault.New(fault.Invalid, "the key is saved, but its test failed. %s", test.Message)
	default:
		return provider, test.Message + ".", nil
	}
}

func only[T any](items []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !wanted(item) })
}
