package archive

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/lore/lore/internal/base/secret"
	"github.com/lore/lore/internal/opencode/archive/ocm"
	"github.com/lore/lore/internal/opencode/service"
)

const (
	minPassphrase = 12
	authTimeout   = 2 * time.Minute
)

var errNoPassphrase = errors.New("needs the passphrase: give --passphrase-file, set OPENCODE_PORTABLE_PASSPHRASE, " +
	"or run on a terminal")

// askPassphrase runs before any long work, and does not ask if there will be nothing to encrypt.
func (e *exporter) askPassphrase(ctx context.Context) (err error) {
	if !e.wants(TierCredentials) || e.openCode.find(ctx) != nil && !e.KeepSecrets {
		return nil
	}
	switch e.passphrase, err = e.Passphrase(); {
	case err != nil:
		return err
	case e.passphrase == "":
		return fmt.Errorf("the credentials tier %w", errNoPassphrase)
	case utf8.RuneCountInString(e.passphrase) < minPassphrase:
		return fmt.Errorf("the passphrase is too short; use %d characters or more", minPassphrase)
	}
	return nil
}

func (e *exporter) credentials(ctx context.Context) error {
	if !e.KeepSecrets {
		e.secrets = ocm.Secrets{}
	}
	conn, err := e.openCode.connect(ctx)
	if err == nil {
		e.secrets.Auth, err = exportAuth(ctx, conn)
	}
	if len(e.secrets.Auth)+len(e.secrets.MCP)+len(e.secrets.Config)+len(e.secrets.Files) == 0 {
		return err
	}
	if err != nil {
		e.fail("the credentials tier", fmt.Errorf("holds only the replaced secrets; for logins it %w", err))
	}
	sealed, err := ocm.Seal(e.secrets, e.passphrase)
	if err != nil {
		return err
	}
	e.manifest.Credentials = &ocm.Credentials{Bundle: ocm.VaultName, KDF: ocm.VaultKDF}
	return e.addBytes(TierCredentials, ocm.VaultName, 0o600, sealed)
}

func exportAuth(ctx context.Context, conn *service.Connection) (credentials []json.RawMessage, err error) {
	var out bytes.Buffer
	if err := runAuth(ctx, conn, "export", nil, &out); err != nil {
		return nil, skipError{fmt.Errorf("needs OpenCode's credentials, but %w", err)}
	}
	if json.Unmarshal(out.Bytes(), &credentials) != nil {
		return nil, skipError{errors.New(`needs OpenCode's credentials, but "opencode auth export" printed no list`)}
	}
	return credentials, nil
}

// runAuth drops what the command says when it fails, since that may quote a credential.
func runAuth(ctx context.Context, conn *service.Connection, verb string, stdin []byte, out io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, authTimeout)
	defer cancel()
	_, err := conn.CLI.Run(ctx, stdin, out, "auth", verb)
	if failure, ok := errors.AsType[*service.CommandError](err); ok {
		failure.Stderr = ""
	}
	return err
}

// A CredentialItem is a login or key of the archive, without its value.
type CredentialItem struct {
	ID          string `json:"id"`
	Integration string `json:"integration"`
	Label       string `json:"label"`
	Outcome

	whole json.RawMessage
}

func describeCredential(whole json.RawMessage) *CredentialItem {
	var fields struct{ ID, IntegrationID, Label string }
	_ = json.Unmarshal(whole, &fields) // OpenCode validates the credential itself.
	return &CredentialItem{
		ID: fields.ID, Integration: fields.IntegrationID, Label: secret.Hide(fields.Label), whole: whole,
	}
}

// unseal decrypts before anything is planned, so that a wrong passphrase stops the whole import.
func (i *importer) unseal() error {
	restoring := i.RestoreSecrets || i.RestoreMCPSecrets
	vault, ok := i.in.Member(ocm.VaultName)
	if !ok && restoring {
		return errors.New("it has no secrets to restore; export it with the credentials tier and --keep-secrets")
	}
	if !ok || !restoring && !i.wants(TierCredentials) {
		return nil
	}
	passphrase, err := i.Passphrase()
	switch {
	case err != nil:
		return err
	case passphrase == "" && (restoring || i.Tiers != nil):
		return fmt.Errorf("%s %w", ocm.VaultName, errNoPassphrase)
	case passphrase == "":
		i.sealed = true
		return nil
	}
	secrets, err := ocm.Unseal(vault, passphrase)
	i.restored.Auth = secrets.Auth
	if restoring {
		i.restored.MCP = secrets.MCP
	}
	if i.RestoreSecrets {
		i.restored.Config, i.restored.Files = secrets.Config, secrets.Files
	}
	for name := range secrets.Files {
		if ocm.CheckPath(name) != nil || checkFolder(name) != nil {
			return fmt.Errorf("%s has the path %q, which leaves its folder", ocm.VaultName, name)
		}
	}
	return err
}

// restorable returns the secrets that go back into the files of a tier.
func (i *importer) restorable(tier string) map[string]string {
	if tier == TierMCP {
		return i.restored.MCP
	}
	return i.restored.Config
}

// stageSecretFiles plans the targets of {file:} that travelled encrypted.
func (i *importer) stageSecretFiles() {
	if !i.wants(TierConfig) && !i.wants(TierMCP) {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(i.restored.Files)) {
		i.stage(i.pathOf(name), bytesContent(i.restored.Files[name], 0o600, true), i.ifDifferent())
	}
}

func (i *importer) credentials(ctx context.Context) error {
	if i.sealed {
		return skipError{errNoPassphrase}
	}
	if len(i.restored.Auth) == 0 {
		return nil
	}
	var local []json.RawMessage
	conn, err := i.service(ctx)
	if conn != nil {
		local, err = exportAuth(ctx, conn)
	}
	if err != nil {
		return err
	}
	ids, integrations := map[string]bool{}, map[string]bool{}
	for _, whole := range local {
		item := describeCredential(whole)
		ids[item.ID], integrations[item.Integration] = true, true
	}
	for _, whole := range i.restored.Auth {
		item := describeCredential(whole)
		switch item.Action = Add; {
		case ids[item.ID]:
			item.Action = Unchanged
		case integrations[item.Integration]:
			item.Reason = "this machine's own stays the active one"
		}
		i.plan.Credentials = append(i.plan.Credentials, item)
	}
	return nil
}

func (i *importer) importCredentials(ctx context.Context) {
	var added []*CredentialItem
	var list []json.RawMessage
	for _, item := range i.plan.Credentials {
		if item.Action == Add {
			added, list = append(added, item), append(list, item.whole)
		}
	}
	if len(added) == 0 {
		return
	}
	stdin, err := json.Marshal(list)
	if err == nil {
		err = runAuth(ctx, i.openCode.conn, "import", stdin, io.Discard)
	}
	for _, item := range added {
		if err != nil {
			item.Outcome = failed(err)
		}
	}
}
