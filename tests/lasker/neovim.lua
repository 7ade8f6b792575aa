-- Uses each feature of `lasker lsp` through Neovim's own client. `editor.rs` runs it in an empty folder.
-- luacheck: globals vim

local function expect(found, wanted)
  assert(vim.deep_equal(found, wanted), vim.inspect(found) .. " is not " .. vim.inspect(wanted))
end

local function soon(what, condition)
  assert(vim.wait(60000, condition, 10), "waited in vain for " .. what)
end

local function line(number)
  return vim.fn.getline(number)
end

local function go_to(number, word)
  vim.api.nvim_win_set_cursor(0, { number, line(number):find(word, 1, true) - 1 })
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local parameters = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return client:request_sync(method, parameters, 60000, 0).result
end

local function underlined()
  return vim.tbl_map(function(own)
    return line(own.lnum + 1):sub(own.col + 1, own.end_col)
  end, vim.diagnostic.get(0))
end

local function definition_of(number, word)
  local buffer = vim.api.nvim_get_current_buf()
  go_to(number, word)
  vim.lsp.buf.definition()
  soon("a jump", function()
    return vim.api.nvim_get_current_buf() ~= buffer
  end)
  local found = { vim.fn.expand("%:t"), vim.fn.expand("<cword>"), vim.split(line("."), " ")[1] }
  local other = vim.api.nvim_get_current_buf()
  vim.api.nvim_set_current_buf(buffer)
  return found, other
end

local messages = {}
vim.lsp.handlers["window/showMessage"] = function(_, parameters)
  table.insert(messages, parameters.message)
end

vim.fn.mkdir("my files")
vim.fn.writefile({ "let 𝔽 = 1; let twice(n) = 2 * n" }, "my files/öther.game")
vim.fn.writefile({
  'use "öther.game"',
  "# Take one or two.",
  "game 𝔾 { heaps n; move n -= k for k in 1..2 }",
  'claim "thirds": 𝔾(n) is P iff 0 ≤ n and n mod 3 == 0 for n in 0..twice(10)',
  'claim "wrong": 1 ≤ grundy(𝔾(1)) and wythoff(1, 1) is P',
  'plot n for n in 0..3 to "never.png"',
  "1 ≤ 2 and 𝔾(1) is N and grundi(𝔾(2)) ≤ 2",
}, "my files/mine.game")
vim.cmd("filetype on")
vim.cmd.edit(vim.fn.fnameescape("my files/mine.game"))

soon("an error", function()
  return #underlined() > 0
end)
expect(underlined(), { "grundi" })
go_to(7, "grundi")
vim.lsp.buf.code_action({ apply = true })
soon("the error to go", function()
  return #underlined() == 0
end)
expect(line(7), "1 ≤ 2 and 𝔾(1) is N and grundy(𝔾(2)) ≤ 2")

go_to(7, "grundy")
assert(ask("textDocument/hover").contents.value:find("Sprague-Grundy", 1, true))
go_to(7, "𝔾(2)")
assert(ask("textDocument/hover").contents.value:find("# Take one or two.\ngame 𝔾", 1, true))

go_to(4, "ce(10)")
local offers = ask("textDocument/completion")
expect({ #offers, offers[1].label, offers[1].detail }, { 1, "twice", "twice(n)" })

expect(definition_of(5, "wythoff"), { "wythoff.game", "wythoff", "game" })
local found, other = definition_of(4, "twice")
expect(found, { "öther.game", "twice", "let" })

local names = vim.tbl_map(function(symbol)
  return symbol.name
end, ask("textDocument/documentSymbol"))
expect(names, { "𝔾", "thirds", "wrong" })

for number, verdict in ipairs({ "✓ thirds: holds in 21 cases", "✗ wrong: fails" }) do
  vim.lsp.get_clients({ bufnr = 0 })[1]:exec_cmd(ask("textDocument/codeLens")[number].command)
  soon("a verdict", function()
    return #messages == number
  end)
  expect(vim.split(messages[number], "\n")[1], verdict)
  expect(ask("textDocument/codeLens")[number].command.title, verdict)
end

-- A mistake in the other file counts before it is saved, and ends the verdicts.
vim.api.nvim_buf_set_lines(other, 0, 1, true, { "let twice(n) = 2 * m" })
soon("the other file's error", function()
  return #underlined() > 0
end)
expect({ underlined(), ask("textDocument/codeLens")[1].command.title }, { { 'use "öther.game"' }, "Check" })

expect(vim.fn.readdir("my files"), { "mine.game", "öther.game" })
print("all is well")
