//! How much of a PostgreSQL server's certificate is checked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustls::client::danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier};
use rustls::client::{verify_server_cert_signed_by_trust_anchor, verify_server_name};
use rustls::crypto::{WebPkiSupportedAlgorithms, verify_tls12_signature, verify_tls13_signature};
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, ServerName, UnixTime};
use rustls::server::ParsedCertificate;
use rustls::{ClientConfig, DigitallySignedStruct, Error, RootCertStore, SignatureScheme};
use tokio_postgres_rustls::MakeRustlsConnect;

use crate::store::OpenError;

pub enum Trust {
    /// Encrypted, but the server is not identified.
    Anyone,
    SignedBy(PathBuf),
    /// Without a file, the public authorities.
    NamedAndSignedBy(Option<PathBuf>),
}

#[derive(Debug)]
struct Verifier {
    authorities: Option<Authorities>,
    checks_name: bool,
    algorithms: WebPkiSupportedAlgorithms,
}

#[derive(Debug)]
struct Authorities {
    roots: RootCertStore,
    /// A self-signed server is trusted by naming its own certificate.
    exact: Vec<CertificateDer<'static>>,
}

pub fn connector(trust: &Trust) -> Result<MakeRustlsConnect, OpenError> {
    #[allow(
        deprecated,
        reason = "it lacks only post-quantum key exchange, and the gateway needs ring anyway"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let verifier = Verifier {
        authorities: match trust {
            Trust::Anyone => None,
            Trust::SignedBy(file) | Trust::NamedAndSignedBy(Some(file)) => Some(Authorities::read(file)?),
            Trust::NamedAndSignedBy(None) => Some(Authorities::public()),
        },
        checks_name: matches!(trust, Trust::NamedAndSignedBy(_)),
        algorithms: provider.signature_verification_algorithms,
    };
    let config = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .map_err(|error| OpenError::Address(error.to_string()))?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    Ok(MakeRustlsConnect::new(config))
}

impl Authorities {
    fn public() -> Self {
        Self { roots: webpki_roots::TLS_SERVER_ROOTS.iter().cloned().collect(), exact: Vec::new() }
    }

    fn read(file: &Path) -> Result<Self, OpenError> {
        let exact: Vec<_> =
            CertificateDer::pem_file_iter(file).into_iter().flatten().map_while(Result::ok).collect();
        if exact.is_empty() {
            return Err(OpenError::Address(format!(
                "no PEM certificate can be read from {}",
                file.display()
            )));
        }
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(exact.iter().cloned());
        Ok(Self { roots, exact })
    }
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        server: &CertificateDer<'_>,
        intermediates: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _ocsp: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, Error> {
        if let Some(Authorities { roots, exact }) = &self.authorities {
            let parsed = ParsedCertificate::try_from(server)?;
            if !exact.contains(server) {
                verify_server_cert_signed_by_trust_anchor(
                    &parsed,
                    roots,
                    intermediates,
                    now,
                    self.algorithms.all,
                )?;
            }
            if self.checks_name {
                verify_server_name(&parsed, name)?;
            }
        }
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls12_signature(message, server, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        server: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, Error> {
        verify_tls13_signature(message, server, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
