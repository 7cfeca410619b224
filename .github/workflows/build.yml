name: Test and build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  desktop:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, display: xvfb-run -a, asar: out/Penumbra-linux-x64/resources/app.asar }
          - { os: windows-latest, asar: out/Penumbra-win32-x64/resources/app.asar }
          - { os: macos-latest, asar: out/Penumbra-darwin-arm64/Penumbra.app/Contents/Resources/app.asar }
          - { os: macos-26-intel, asar: out/Penumbra-darwin-x64/Penumbra.app/Contents/Resources/app.asar }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      PENUMBRA_REQUIRE_DESKTOP: '1'
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: npm ci
      - run: npx install-electron --no

      - name: Test everything
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update -qq && sudo apt-get install -y -qq xvfb poppler-utils fakeroot
          # Ubuntu lets Chromium's sandbox start only through this helper.
          sudo chown root node_modules/electron/dist/chrome-sandbox
          sudo chmod 4755 node_modules/electron/dist/chrome-sandbox
          npm run lint
          npm run typecheck
          xvfb-run -a npm test

      - run: npm run make
      - name: Verify the signature
        if: runner.os == 'macOS'
        run: codesign --verify --deep --strict --verbose=2 out/Penumbra-darwin-*/Penumbra.app
      - name: Test the packaged app
        run: ${{ matrix.display }} npm run test:desktop
        env:
          PENUMBRA_APP: ${{ matrix.asar }}
      - name: Install it, start it and remove it
        run: ${{ matrix.display }} npx vitest run test/install
        env:
          PENUMBRA_TEST_INSTALLER: '1'

      - name: Gather the downloads
        run: |
          mkdir out/downloads
          cp out/make/zip/*/*/*.zip out/downloads
          shopt -s nullglob
          cp out/make/*/*/*.{deb,dmg,exe} out/downloads
      - uses: actions/upload-artifact@v4
        with:
          name: penumbra-${{ matrix.os }}
          path: out/downloads
          if-no-files-found: error

  command-line:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - run: npm ci
      - run: test/install/command-line.sh
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: penumbra-command-line
          path: penumbra-*.tgz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [desktop, command-line]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Publish the downloads with their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if [ ! -f "penumbra-${GITHUB_REF_NAME#v}.tgz" ]; then
            echo "::error::The tag $GITHUB_REF_NAME is not the version in package.json."
            exit 1
          fi
          sha256sum -- [Pp]enumbra* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" ./* --verify-tag --title "Penumbra ${GITHUB_REF_NAME#v}" \
            --notes 'CHANGELOG.md says what is new, and docs/installing.md which file to take and how to check it.'
