-- Opens a guide, types a contradiction and a wrong path, reads the diagnostics, and applies the fix.
vim.lsp.config('lore', { cmd = { 'lore', 'lsp' }, filetypes = { 'markdown' } })
vim.lsp.enable('lore')
vim.cmd('filetype on | edit web/AGENTS.md')

local function await(what, done)
  assert(vim.wait(60000, done, 20), 'never saw ' .. what)
end

await('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
vim.cmd('normal! Go\rUse yarn.\r\r😀 Read `docs/SETUP.md`.')
await('two diagnostics', function() return #vim.diagnostic.get(0) == 2 end)
for _, d in ipairs(vim.diagnostic.get(0)) do
  io.write(d.code, ': ', vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1], '\n')
end

vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
await('the fix', function() return #vim.diagnostic.get(0) == 1 end)
io.write(vim.api.nvim_get_current_line(), '\n')
