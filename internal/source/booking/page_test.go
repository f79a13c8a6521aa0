package booking

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stayparity/stayparity/internal/parity"
	"github.com/stayparity/stayparity/internal/source"
	"github.com/stayparity/stayparity/internal/source/sourcetest"
)

const (
	variables = `b_selected_currency: 'CZK', "b_checkin_date": '2027-01-05', b_checkout_date: '2027-01-06',
		b_search_config: {"b_adults_total":2},`
	table = `<table class="x" id="hprt-table"><tbody><tr data-block-id="11_22_2_0_0" data-hotel-rounded-price="2000">
		<th><a class="hprt-roomtype-link" data-room-id="11"><span> Double </span></a>
		<span class="hprt-roomtype-occupancy-text">2 adults</span></th>
		<td class="hprt-table-cell-price">€ 2,000<div data-excl-charges-raw="100.0001"></div>
			<div data-block-id=""></div></td>
		<td class="hprt-table-cell-conditions"><ul><li>Good breakfast € 15</li>
			<li data-testid="cancellation-subtitle">Free cancellation before 3 January 2027</li></ul>
			<template><li>Breakfast included</li></template></td></tr>
		<tr data-block-id="11_23_2_1_0" data-hotel-rounded-price="2200">
		<td class="hprt-table-cell-conditions"><ul><li>Good breakfast included</li>
			<li data-testid="cancellation-subtitle">Non-refundable</li></ul></td>
		<td class="hprt-table-cell-price">€ 2,200
			<div data-deals="[{&quot;b_type&quot;:&quot;BSB&quot;}]"></div></td></tr></tbody></table>
		<table><tr data-block-id="other-hotel" data-hotel-rounded-price="5"></tr></table>`
)

func page(block, prices string) string {
	return `<html><script>env = {` + variables + ` b_photo: (1).toString(),
		b_rooms_available_and_soldout: [{"b_id":12,"b_name":"Gone"},
		{"b_id":11,"b_roomtype_id":9,"b_name":"Double",
		"b_blocks":[{"b_block_id":"11_22_2_0_0","b_raw_price":"80.00","b_nr_stays":5,"b_rate_is_genius":0,
		"b_stay_prices":[{"b_raw_price":""},{"b_raw_price":80}],` + block + `,
		"b_price_breakdown_simplified":{"b_tpi_info":0,
		"b_subtotal_price":[{"b_raw_value_user_currency":2000.0,"b_raw_value_hotel_currency":80}],
		"b_excluded_charges_amount":100.0001` + prices + `}}]}],
		};</script>` + table
}

const (
	plain     = `"b_mealplan_included_name":null`
	promotion = `,"b_all_discounts":[{"b_type":"Promotions","b_rule_name":"deal_web_and_mobile"}]`
	double    = "booking 2100.00 CZK (2000.00) 'Double' 11/22"
)

var cases = []sourcetest.Case{
	{
		Name:  "a page of search results is not taken for the challenge",
		Reply: `<script>window.awsWafCookieDomainList = []; env = {b_action: 'searchresults'};</script>`,
		Want:  "bad_reply",
	},
	{
		Name: "the price is the total, and the deadline is the table's",
		Reply: page(`"b_mealplan_included_name":"half_board","b_cancellation_type":"free_cancellation"`,
			`,"b_total_price":[{"b_raw_value_user_currency":2150.0001,"b_raw_value_hotel_currency":86}]`),
		Want: "booking 2150.00 CZK (2000.00) 'Double' 11/22 half_board free until 2027-01-03",
	},
	{
		Name:  "no meal is room only, and an odd cancellation is unknown",
		Reply: page(plain+`,"b_max_persons":1,"b_cancellation_type":"special_condition"`, ""),
		Want:  double + " for 1 room_only",
	},
	{
		Name:  "a meal that we do not know is an unknown board",
		Reply: page(`"b_mealplan_included_name":"supper"`, ""),
		Want:  double,
	},
	{
		Name:  "a promotion is not mobile for its rule's name",
		Reply: page(plain, promotion),
		Want:  double + " room_only",
	},
	{
		Name:  "a discount that Booking.com pays for is marked",
		Reply: page(plain, `,"b_booking_sponsored_discounts":[{"b_type":"BSB"}]`),
		Want:  double + " room_only seller_funded",
	},
	{
		Name:  "a partner offer is marked",
		Reply: page(plain, `,"b_tpi_info":{"b_id":1}`),
		Want:  double + " partner_offer",
	},
	{
		Name:  "a Genius rate is not public",
		Reply: page(plain+`,"b_rate_is_genius":1`, ""),
		Want:  double + " room_only member",
	},
	{
		Name:  "a discount shown to a member is not public",
		Reply: page(plain, promotion) + "b_reg_user_is_genius : true,",
		Want:  double + " room_only member",
	},
	{
		Name:  "a discount shown to a phone is not public",
		Reply: page(plain, promotion) + "b_site_type: 'mdot',",
		Want:  double + " room_only mobile",
	},
	{
		Name:  "the challenge page is reported as blocked",
		Reply: `<script>window.awsWafCookieDomainList = [];</script>`,
		Want:  "blocked",
	},
	{
		Name:  "the challenge's script beside rooms does no harm",
		Reply: page(plain, "") + "AwsWafIntegration",
		Want:  double + " room_only",
	},
	{
		Name:  "no rooms is not sold out",
		Reply: `b_rooms_available_and_soldout: [],`,
		Want:  "empty",
	},
	{
		Name:  "a reply for another night is refused",
		Reply: strings.NewReplacer("01-06", "01-07", "01-05", "01-06").Replace(page(plain, "")),
		Want:  "bad_reply",
	},
	{
		Name:  "a page for more nights than were named is refused",
		Reply: strings.Replace(page(plain, ""), "01-06", "01-07", 1),
		Want:  "bad_reply",
	},
	{
		Name:  "prices without a currency are refused",
		Reply: strings.Replace(page(plain+`,"b_price":"$80"`, ""), "b_selected_currency", "x", 1),
		Want:  "bad_reply",
	},
	{
		Name:  "rounded prices raise no alert",
		Reply: table,
		Want:  "bad_reply",
	},
	{
		Name:  "a page that was cut short is refused",
		Reply: page(plain, "")[:400],
		Want:  "bad_reply",
	},
}

func TestRepliesAreRead(t *testing.T) {
	sourcetest.Run(t, parse, cases)
}

func FuzzParse(f *testing.F) {
	sourcetest.Fuzz(f, parse, cases)
}

func TestTheRoomTableAloneIsGoodEnoughToLookAt(t *testing.T) {
	want := "booking 2100.00 EUR (2000.00) 'Double' 11/22 room_only free until 2027-01-03\n" +
		"booking 2200.00 EUR 'Double' 11/23 breakfast no_free_cancellation seller_funded"
	if got := sourcetest.Describe(parse([]byte(table), source.Saved())); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestUploadFindsItsOwnStay(t *testing.T) {
	undated := strings.NewReplacer("b_checkin_date", "x", "b_checkout_date", "y").Replace(page(plain, ""))
	link := func(in, out int) string {
		return fmt.Sprintf(`<a href="?checkin=2027-01-%02d;checkout=2027-01-%02d">`, in, out)
	}
	for html, known := range map[string]bool{
		link(9, 10) + page(plain, ""):                   true,
		link(9, 10) + link(5, 6) + link(5, 6) + undated: true,
		link(9, 10) + link(5, 6) + undated:              false,
	} {
		saved, err := ReadSavedPage(strings.NewReader(html), parity.Stay{}, sourcetest.Asked.At)
		if known != (err == nil) || known && saved.Readings[0].Stay != sourcetest.Asked.Stay {
			t.Errorf("%.120s: got %v, %v", html, saved, err)
		}
	}
}

func BenchmarkWholePage(b *testing.B) {
	const review = `<div class="review"><a href="/hotel/cz/x.html?checkin=2027-01-05">A fine stay.</a></div>`
	filler := strings.Repeat(review, 12_000)
	html := []byte(filler + page(plain, "") + filler)
	b.SetBytes(int64(len(html)))
	for b.Loop() {
		if _, err := parse(html, sourcetest.Asked); err != nil {
			b.Fatal(err)
		}
	}
}

func TestAPageOfCountlessTagsIsRefusedBeforeItIsParsed(t *testing.T) {
	html := page(plain, "") + strings.Repeat("<p>", maxTags)

	if _, err := parse([]byte(html), sourcetest.Asked); source.CauseOf(err) != source.BadReply {
		t.Errorf("got %v", err)
	}
}

func TestAPageForSeveralNightsKeepsItsTotal(t *testing.T) {
	threeNights := strings.Replace(page(plain, ""), "01-06", "01-08", 1)

	saved, err := ReadSavedPage(strings.NewReader(threeNights), parity.Stay{}, sourcetest.Asked.At)

	const want = "booking 2100.00 CZK (2000.00) for 3 nights 'Double' 11/22 room_only"
	if got := sourcetest.Describe(saved.Readings, err); got != want {
		t.Errorf("got %s", got)
	}
}
