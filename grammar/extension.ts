// Starts `lasker lsp` for VS Code.

import { window, workspace, type ExtensionContext } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

let client: LanguageClient | undefined;

export async function activate(context: ExtensionContext): Promise<void> {
  const fileEvents = workspace.createFileSystemWatcher("**/*.game");
  const start = async (): Promise<void> => {
    await deactivate();
    const command = workspace.getConfiguration("lasker").get("path", "lasker");
    const options = { documentSelector: [{ language: "lasker" }], synchronize: { fileEvents } };
    client = new LanguageClient("lasker", "Lasker", { command, args: ["lsp"] }, options);
    try {
      await client.start();
    } catch {
      void window.showErrorMessage(`Cannot start "${command} lsp". Install Lasker, or set lasker.path.`);
    }
  };
  const restart = workspace.onDidChangeConfiguration(async (change) => {
    if (change.affectsConfiguration("lasker.path")) await start();
  });
  context.subscriptions.push(fileEvents, restart);
  await start();
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
