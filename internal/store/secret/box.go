// Package secret encrypts what must be read again, and hashes what need only be recognised.
package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
)

const keySize = 32

// Box encrypts with the installation's secret key.
type Box struct{ cipher cipher.AEAD }

// NewKey is 32 random bytes in standard base64.
func NewKey() string {
	key := make([]byte, keySize)
	rand.Read(key)
	return base64.StdEncoding.EncodeToString(key)
}

// NewBox takes a key as NewKey writes it.
func NewBox(key string) (*Box, error) {
	raw, err := base64.StdEncoding.DecodeString(strings.TrimSpace(key))
	if err != nil || len(raw) != keySize {
		return nil, errors.New("the secret key must be 32 bytes in base64; make one with: openssl rand -base64 32")
	}
	block, err := aes.NewCipher(raw)
	if err != nil {
		return nil, err
	}
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return &Box{aead}, err
}

// Seal encrypts text. Empty text gives nil, which is stored as NULL.
func (b *Box) Seal(text string) []byte {
	if text == "" {
		return nil
	}
	return b.cipher.Seal(nil, nil, []byte(text), nil)
}

// Open undoes Seal.
func (b *Box) Open(sealed []byte) (string, error) {
	if len(sealed) == 0 {
		return "", nil
	}
	text, err := b.cipher.Open(nil, nil, sealed, nil)
	if err != nil {
		return "", fmt.Errorf("decrypting a stored secret: %w", err)
	}
	return string(text), nil
}

// NewToken is a random credential whose prefix tells its kind.
func NewToken(prefix string) string { return prefix + strings.ToLower(rand.Text()+rand.Text()) }

// Hash is what is stored of a token. Tokens are random, so it need not be slow.
func Hash(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}
