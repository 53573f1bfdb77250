package ocm

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"golang.org/x/crypto/scrypt"
	"golang.org/x/text/unicode/norm"
)

// The encrypted member, and how the manifest describes it.
const (
	VaultName = "secrets.enc"
	VaultKDF  = "scrypt-N131072-r8-p1/aes-256-gcm"
)

const (
	vaultMagic = "OCMSEC1"
	maxVault   = 16 << 20
	keySize    = 32 // AES-256.
	// scrypt takes memory in proportion to N·r, and time to N·r·p. These allow twice the usual memory and four times
	// the usual time.
	maxMemoryCost = 1 << 21
	maxTimeCost   = 1 << 22
)

// ErrPassphrase covers a wrong passphrase and damage alike, since AES-GCM cannot tell them apart.
var ErrPassphrase = errors.New("wrong passphrase: it does not decrypt " + VaultName)

// Secrets is the content of the encrypted member. Files is lore's addition.
type Secrets struct {
	Auth   []json.RawMessage `json:"auth"`       // What "opencode auth export" printed.
	MCP    map[string]string `json:"mcpSecrets"` // By the name of the variable that stands for each.
	Config map[string]string `json:"configSecrets,omitempty"`
	// The targets of {file:} that hold a secret, by member path.
	Files map[string][]byte `json:"fileSecrets,omitempty"`
}

// vaultHeader is the start of the member, big endian. All of it is authenticated.
type vaultHeader struct {
	Magic   [7]byte
	Version uint8
	LogN    uint8
	R, P    uint32
	Salt    [16]byte
	Nonce   [12]byte
}

func (h vaultHeader) bytes() []byte {
	data, _ := binary.Append(nil, binary.BigEndian, h) // The type has a fixed size.
	return data
}

func (h vaultHeader) cipher(passphrase string) (cipher.AEAD, error) {
	key, err := scrypt.Key(norm.NFKC.Bytes([]byte(passphrase)), h.Salt[:], 1<<h.LogN, int(h.R), int(h.P), keySize)
	if err != nil {
		return nil, err
	}
	debug.FreeOSMemory() // Without this, the heap could grow to twice scrypt's 128 MiB before the next collection.
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCM(block)
}

// Seal encrypts secrets into the content of the member.
func Seal(secrets Secrets, passphrase string) ([]byte, error) {
	secrets.Auth = append([]json.RawMessage{}, secrets.Auth...)
	if secrets.MCP == nil {
		secrets.MCP = map[string]string{}
	}
	plain, err := json.Marshal(secrets)
	if err != nil {
		return nil, err
	}
	header := vaultHeader{Magic: [7]byte([]byte(vaultMagic)), Version: 1, LogN: 17, R: 8, P: 1}
	rand.Read(header.Salt[:])
	rand.Read(header.Nonce[:])
	aead, err := header.cipher(passphrase)
	if err != nil {
		return nil, err
	}
	return aead.Seal(header.bytes(), header.Nonce[:], plain, header.bytes()), nil
}

// Unseal decrypts the member.
func Unseal(vault Member, passphrase string) (secrets Secrets, err error) {
	header, sealed, err := readVault(vault)
	if err != nil {
		return secrets, err
	}
	aead, err := header.cipher(passphrase)
	if err != nil {
		return secrets, err
	}
	plain, err := aead.Open(nil, header.Nonce[:], sealed, header.bytes())
	if err != nil {
		return secrets, ErrPassphrase
	}
	if json.Unmarshal(plain, &secrets) != nil { // The parser's message could quote a secret.
		return Secrets{}, errors.New(VaultName + " decrypts, but not to a list of credentials")
	}
	return secrets, nil
}

func readVault(vault Member) (h vaultHeader, sealed []byte, err error) {
	data, err := vault.Bytes(maxVault)
	if err != nil {
		return h, nil, err
	}
	size, err := binary.Decode(data, binary.BigEndian, &h)
	memory := uint64(h.R) << min(h.LogN, 31)
	switch {
	case err != nil || !bytes.HasPrefix(data, []byte(vaultMagic)) || len(data) < size+aes.BlockSize:
		return h, nil, errors.New(VaultName + " is damaged: its header is wrong or cut short")
	case h.Version != 1:
		return h, nil, fmt.Errorf("%s is of version %d, and this lore reads version 1; update lore",
			VaultName, h.Version)
	case h.LogN == 0 || h.R == 0 || h.P == 0:
		return h, nil, errors.New(VaultName + " is damaged: a scrypt parameter is zero")
	case h.R > 32 || h.P > 16 || memory > maxMemoryCost || memory*uint64(h.P) > maxTimeCost:
		return h, nil, fmt.Errorf("%s has outsized scrypt parameters (N=2^%d, r=%d, p=%d), "+
			"past the limit of twice the usual "+
			"memory or four times the usual work", VaultName, h.LogN, h.R, h.P)
	}
	return h, data[size:], nil
}
