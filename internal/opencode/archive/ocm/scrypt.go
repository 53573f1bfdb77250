package ocm

import (
	"crypto/pbkdf2"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"slices"

	"golang.org/x/crypto/salsa20/salsa" //nolint:staticcheck // Deprecated as a cipher. scrypt is defined on its bare core.
)

// deriveKey is scrypt (RFC 7914) in half the memory. The format's parameters need a table of 128 MiB, which alone would
// be five times all else that an export holds. This keeps every second entry and recomputes the others, for a quarter
// more work and the same key.
func deriveKey(passphrase string, salt []byte, n, r, p int) ([]byte, error) {
	size := 128 * r
	blocks, err := pbkdf2.Key(sha256.New, passphrase, salt, 1, p*size)
	if err != nil {
		return nil, err
	}
	table, entry, scratch := make([]byte, n/2*size), make([]byte, size), make([]byte, size)
	for x := range slices.Chunk(blocks, size) {
		for i := range n {
			if i%2 == 0 {
				copy(table[i/2*size:], x)
			}
			blockMix(x, scratch)
		}
		for range n {
			j := int(binary.LittleEndian.Uint32(x[size-64:]) % uint32(n))
			if copy(entry, table[j/2*size:]); j%2 == 1 {
				blockMix(entry, scratch)
			}
			subtle.XORBytes(x, x, entry)
			blockMix(x, scratch)
		}
	}
	return pbkdf2.Key(sha256.New, passphrase, blocks, 1, 32)
}

// blockMix is scryptBlockMix, in place.
func blockMix(block, scratch []byte) {
	x := [64]byte(block[len(block)-64:])
	for i := range len(block) / 64 {
		subtle.XORBytes(x[:], x[:], block[i*64:])
		salsa.Core208(&x, &x)
		copy(scratch[i/2*64+i%2*len(block)/2:], x[:])
	}
	copy(block, scratch)
}
