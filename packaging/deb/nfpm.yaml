# tools/release fills in the variables.
name: stayparity
version: ${VERSION}
arch: ${ARCH}
section: web
maintainer: The StayParity maintainers <maintainers@users.noreply.stayparity.example>
homepage: https://github.com/stayparity/stayparity
license: MIT
description: |
  Rate-parity monitor for hotels
  Finds where a seller undercuts a hotel for the same room on the same terms,
  and tells the hotel in a portal, by e-mail and by signed webhook.
depends: [ca-certificates, passwd]
contents:
  - src: ${BINARY}
    dst: /usr/bin/stayparity
    expand: true
  - src: packaging/stayparity.service
    dst: /usr/lib/systemd/system/stayparity.service
  - src: packaging/stayparity.env
    dst: /etc/stayparity/stayparity.env
    type: config|noreplace
    file_info: {mode: 0600}
  - src: LICENSE
    dst: /usr/share/doc/stayparity/copyright
  - src: CHANGELOG.md
    dst: /usr/share/doc/stayparity/CHANGELOG.md
  - src: docs/operations.md
    dst: /usr/share/doc/stayparity/operations.md
scripts:
  postinstall: packaging/deb/postinst
  preremove: packaging/deb/prerm
  postremove: packaging/deb/postrm
