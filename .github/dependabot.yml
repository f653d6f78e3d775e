version: 2
updates:
  - package-ecosystem: cargo
    directory: /
    schedule: { interval: weekly }
    groups:
      # One pull request, because wasm-bindgen and the tool that reads its output must move together.
      crates: { patterns: ["*"] }
  - package-ecosystem: npm
    directories: [/, /crates/client/web]
    schedule: { interval: weekly }
    groups:
      devvit: { patterns: [devvit, "@devvit/*"] }
      packages: { patterns: ["*"] }
  - package-ecosystem: github-actions
    directory: /
    schedule: { interval: monthly }
  - package-ecosystem: docker
    directory: /
    schedule: { interval: monthly }
