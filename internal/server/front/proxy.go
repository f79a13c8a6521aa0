package front

import (
	"fmt"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies is the networks whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// ParseProxies reads addresses, and networks such as 10.0.0.0/8.
func ParseProxies(texts []string) (Proxies, error) {
	proxies := make(Proxies, len(texts))
	for i, text := range texts {
		text = strings.TrimSpace(text)
		if address, err := netip.ParseAddr(text); err == nil {
			proxies[i] = netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen())
		} else if proxies[i], err = netip.ParsePrefix(text); err != nil {
			return nil, fmt.Errorf("%q is neither an IP address nor a network such as 10.0.0.0/8", text)
		}
	}
	return proxies, nil
}

// Unmask puts the client's address in the RemoteAddr of a request that came through the proxies.
func (p Proxies) Unmask(next http.Handler) http.Handler {
	if len(p) == 0 {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if peer, err := netip.ParseAddrPort(r.RemoteAddr); err == nil {
			r.RemoteAddr = netip.AddrPortFrom(p.client(peer.Addr(), r.Header), peer.Port()).String()
		}
		next.ServeHTTP(w, r)
	})
}

// client reads the hops from the right. Whatever stands before the first that is no proxy, the client wrote itself.
func (p Proxies) client(nearest netip.Addr, header http.Header) netip.Addr {
	for _, hop := range slices.Backward(strings.Split(strings.Join(header.Values("X-Forwarded-For"), ","), ",")) {
		address, ok := parseHop(strings.TrimSpace(hop))
		if !ok || !slices.ContainsFunc(p, func(proxy netip.Prefix) bool { return proxy.Contains(nearest) }) {
			break
		}
		nearest = address.Unmap().WithZone("")
	}
	return nearest
}

// parseHop allows for the proxies that add the client's port.
func parseHop(hop string) (netip.Addr, bool) {
	if withPort, err := netip.ParseAddrPort(hop); err == nil {
		return withPort.Addr(), true
	}
	address, err := netip.ParseAddr(hop)
	return address, err == nil
}
