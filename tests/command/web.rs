//! The server of `web`. The page itself is tested in a browser, from `web/tests`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::standoff::{command, run};

struct Server {
    child: Child,
    host: String,
    /// The secret path, which ends in a slash.
    folder: String,
}

impl Server {
    fn start(flags: &str) -> Self {
        let mut child = command(&format!("web --port 0 --no-open {flags}")).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.strip_prefix("http://").unwrap().trim_end();
        let (host, folder) = address.split_at(address.find('/').unwrap());
        Self { child, host: host.into(), folder: folder.into() }
    }

    /// HTTP 1.0, whose responses come in one piece. A path that begins with `./` has the secret.
    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let start = start.replace(" ./", &format!(" {}", self.folder));
        let head =
            format!("{start} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all([&head, body].concat().as_bytes()).unwrap();
        stream
    }

    fn fetch(&self, start: &str, headers: &str, body: &str) -> String {
        let mut response = String::new();
        self.send(start, headers, body).read_to_string(&mut response).unwrap();
        response
    }

    fn own(&self) -> String {
        format!("Host: {}", self.host)
    }

    fn ask(&self, request: &str) -> Vec<Value> {
        let response = self.fetch("POST ./ask", &self.own(), request);
        let lines = response.split_once("\r\n\r\n").unwrap().1.lines();
        let lines = lines.map(|line| serde_json::from_str::<Value>(line).unwrap());
        lines.filter(|line| line.get("progress").is_none()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn count(puzzle: &str) -> String {
    json!({"ask": "count", "puzzle": puzzle, "distinct": false, "by_square": false}).to_string()
}

#[test]
fn it_serves_its_page_and_its_puzzle_and_no_other_file() {
    let server = Server::start("-b 6 -p rook");
    let get = |path: &str| server.fetch(&format!("GET {path}"), &server.own(), "");
    let page = get("./");
    assert!(page.contains("<title>standoff</title>"));
    assert!(page.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    assert!(get("./start.toml").ends_with("size = 6\n\n[pieces]\nrook = \"n\"\n"));
    for path in ["/Cargo.toml", "/../Cargo.toml", "/../package.json", "/views"] {
        assert!(get(path).starts_with("HTTP/1.0 403"), "{path}");
    }
}

#[test]
fn it_answers_only_its_own_page() {
    let server = Server::start("");
    let (own, port) = (server.own(), server.host.rsplit(':').next().unwrap());
    for (headers, status) in [
        (format!("{own}\r\nOrigin: http://{}", server.host), 200),
        (format!("Host: localhost:{port}"), 200),
        (format!("Host: example.org:{port}"), 403),
        ("Host: 127.0.0.1:1".into(), 403),
        (format!("{own}\r\nOrigin: http://example.org"), 403),
        (format!("{own}\r\nOrigin: null"), 403),
        ("Accept: */*".into(), 403),
    ] {
        let response = server.fetch("POST ./ask", &headers, &count("board = 8"));
        assert!(response.starts_with(&format!("HTTP/1.0 {status}")), "{headers}\n{response}");
        assert_eq!(response.contains(r#""count":"92""#), status == 200);
    }
}

#[test]
fn bad_requests_and_limits_get_a_failure_and_no_answer() {
    let server = Server::start("--timeout 0.2");
    let marks = json!({"pieces": [[7, "a1"]], "crosses": []});
    for (request, words) in [
        ("{".into(), "cannot be read"),
        (count("board = 8\n[pieces]\nqeen = 8"), "unknown piece"),
        (count("Cargo.toml"), ""),
        (json!({"ask": "hint", "puzzle": "board = 4", "placement": marks}).to_string(), "kind"),
        (count("board = 26"), "time"),
        (" ".repeat((16 << 20) + 1), "limit of 16 MiB"),
    ] {
        let [line] = &server.ask(&request)[..] else { panic!("{words}") };
        assert!(line["failure"]["message"].as_str().unwrap().contains(words), "{line}");
    }
}

#[test]
fn work_ends_with_its_connection() {
    let server = Server::start("--threads 1");
    // More than can work at once, so the last is answered only if the others have given way.
    for _ in 0..8 {
        let mut stream = server.send("POST ./ask", &server.own(), &count("board = 26"));
        stream.read_exact(&mut [0]).unwrap();
    }
    assert_eq!(server.ask(&count("board = 8"))[0]["answer"]["count"], "92");
}

#[test]
fn a_bad_puzzle_or_a_taken_port_is_refused() {
    run("web --no-open -b 8 -p qeen").fails(2, &["queen"]);
    let server = Server::start("");
    let port = server.host.rsplit(':').next().unwrap();
    run(&format!("web --no-open --port {port}")).fails(2, &["cannot serve", "--port 0"]);
}

#[test]
fn it_answers_only_those_who_know_its_secret() {
    let (server, other) = (Server::start("-b 6 -p rook"), Server::start(""));
    for folder in ["/", &other.folder] {
        for start in [format!("GET {folder}start.toml"), format!("POST {folder}ask")] {
            let response = server.fetch(&start, &server.own(), &count("board = 8"));
            assert!(response.starts_with("HTTP/1.0 403"), "{start}");
        }
    }
    let page = server.fetch("GET /", &server.own(), "");
    assert!(page.contains("<title>") && !page.contains(&server.folder));
}

#[test]
fn unfinished_uploads_hold_up_no_other_request() {
    let server = Server::start("");
    let head = format!(
        "POST {}ask HTTP/1.0\r\n{}\r\nContent-Length: 99\r\n\r\n{{",
        server.folder,
        server.own()
    );
    let uploads = [(); 8].map(|()| TcpStream::connect(&server.host).unwrap());
    uploads.iter().for_each(|mut upload| upload.write_all(head.as_bytes()).unwrap());
    assert_eq!(server.ask(&count("board = 8"))[0]["answer"]["count"], "92");
    // None has reached its deadline, so none had to make room.
    for mut upload in uploads {
        upload.set_nonblocking(true).unwrap();
        assert_eq!(upload.read(&mut [0]).unwrap_err().kind(), std::io::ErrorKind::WouldBlock);
    }
}
