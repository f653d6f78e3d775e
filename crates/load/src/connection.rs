//! Just enough HTTP/1.1. A full client would cost more than the server's `/healthz`, and so
//! lower the limit against which everything else is measured.

use std::fmt::Write;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

const BUFFER_BYTES: usize = 128 * 1024;

pub(crate) struct Connection {
    stream: TcpStream,
    request: String,
    buffer: Vec<u8>,
}

pub(crate) struct Reply<'a> {
    pub(crate) status: u16,
    pub(crate) cookie: Option<String>,
    pub(crate) body: &'a [u8],
}

impl Connection {
    pub(crate) async fn open(address: &str) -> Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, request: String::new(), buffer: Vec::with_capacity(BUFFER_BYTES) })
    }

    /// `headers` are whole lines, each with its CRLF.
    pub(crate) async fn get(&mut self, path: &str, headers: &str) -> Result<Reply<'_>> {
        write!(self.request, "GET {path} HTTP/1.1\r\nhost: load\r\n{headers}\r\n")?;
        self.exchange().await
    }

    pub(crate) async fn post(
        &mut self,
        path: &str,
        headers: &str,
        json: &str,
    ) -> Result<Reply<'_>> {
        let length = json.len();
        write!(
            self.request,
            "POST {path} HTTP/1.1\r\nhost: load\r\ncontent-type: application/json\r\n\
             content-length: {length}\r\n{headers}\r\n{json}"
        )?;
        self.exchange().await
    }

    async fn exchange(&mut self) -> Result<Reply<'_>> {
        self.stream.write_all(self.request.as_bytes()).await?;
        self.request.clear();
        self.buffer.clear();
        loop {
            ensure!(self.stream.read_buf(&mut self.buffer).await? > 0, "the server hung up");
            let mut headers = [httparse::EMPTY_HEADER; 24];
            let mut head = httparse::Response::new(&mut headers);
            let httparse::Status::Complete(start) = head.parse(&self.buffer)? else { continue };
            let header = |name: &str| {
                let header = head.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
                str::from_utf8(header.value).ok()
            };
            let length: usize = header("content-length").context("no Content-Length")?.parse()?;
            if self.buffer.len() >= start + length {
                let cookie = header("set-cookie").and_then(|line| line.split(';').next());
                let (status, cookie) = (head.code.unwrap_or(0), cookie.map(str::to_owned));
                return Ok(Reply { status, cookie, body: &self.buffer[start..] });
            }
        }
    }
}

impl Reply<'_> {
    pub(crate) fn ok(self) -> Result<Self> {
        ensure!(self.status == 200, "{}: {}", self.status, String::from_utf8_lossy(self.body));
        Ok(self)
    }

    pub(crate) fn parse<T: DeserializeOwned>(self) -> Result<T> {
        Ok(serde_json::from_slice(self.ok()?.body)?)
    }
}
